import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder, write } from "../../testing/machine";
import { taskFrom } from "./exercise";
import { EXERCISES } from "./tasks";

const unsandboxed = {
  async command([program, ...args], { cwd }) {
    try {
      return { code: 0, stdout: execFileSync(program, args, { cwd, stdio: "pipe" }), stderr: "" };
    } catch ({ status, stderr }) {
      return { code: status, stdout: "", stderr };
    }
  },
};

test.for(EXERCISES)("$name fails as it is, passes with its solution, and fails if more is changed", async (each) => {
  const task = taskFrom(each);
  const place = await task.prepare(scratchFolder(), {});
  const check = () => task.check(place, unsandboxed, new AbortController().signal);
  expect(await check()).toBeDefined();

  for (const [name, text] of Object.entries(each.solution)) {
    if (text === null) rmSync(join(place.workspace, name));
    else write(join(place.workspace, name), text);
  }
  expect(await check()).toBeUndefined();

  const names = Object.keys(each.files);
  write(join(place.workspace, names.find((name) => !(name in each.solution)) ?? names[0]), "");
  expect(await check()).toBeDefined();
});
