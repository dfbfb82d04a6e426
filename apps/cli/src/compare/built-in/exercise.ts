import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { makePlace } from "../../trials/place";
import { runTest, type Task } from "../task";

/** A small task whose check is never on disk while the model works. */
export interface Exercise {
  name: string;
  prompt: string;
  files: Record<string, string>;
  /** One right way to change the files. `null` removes a file. Files that it does not name must stay as they are. */
  solution: Record<string, string | null>;
  /** JavaScript that throws if the work is wrong. Without it, only the solution's own text is right. */
  test?: string;
}

export function taskFrom(exercise: Exercise): Task {
  const { name, prompt, files, test } = exercise;
  return {
    name,
    prompt,
    prepare: (folder, env) => makePlace(folder, env, files),
    async check(place, codex, signal) {
      const wrong = await findWrongFile(exercise, place.workspace);
      if (wrong) return `${wrong} is not as it should be.`;
      if (!test) return undefined;
      const script = `const { deepEqual: same } = require("node:assert/strict"); ${test}`;
      return runTest([process.execPath, "-e", script], place, codex, signal);
    },
  };
}

async function findWrongFile({ files, solution, test }: Exercise, workspace: string): Promise<string | undefined> {
  for (const [name, expected] of Object.entries({ ...files, ...solution })) {
    if (test && name in solution) continue;
    const text = await readFile(join(workspace, name), "utf8").catch(() => null);
    // No prompt says whether a file ends with a line end.
    if (text?.replace(/\r?\n$/, "") !== expected?.replace(/\r?\n$/, "")) return name;
  }
  return undefined;
}

/** An exercise in which one file has one piece of text to replace. */
export function replacing(file: string, text: string, from: string, to: string): Pick<Exercise, "files" | "solution"> {
  return { files: { [file]: text }, solution: { [file]: text.replace(from, to) } };
}

export function lines(...each: string[]): string {
  return `${each.join("\n")}\n`;
}
