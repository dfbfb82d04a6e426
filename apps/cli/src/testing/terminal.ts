import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import { onTestFinished } from "vitest";

/** Other systems' `script` has other options. */
export const hasScript = spawnSync("script", ["--version"]).stdout?.includes("util-linux");

const CURSOR_QUESTION = "\x1b[6n";

interface Typing {
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Each text is typed whenever its pattern appears. */
  answers: [RegExp, string][];
}

/** Runs a line of bash in a terminal, which util-linux's `script` provides. */
export async function runInTerminal(line: string, { cwd, env, answers }: Typing) {
  const child = spawn("script", ["-qec", `stty cols 200 rows 50; ${line}`, "/dev/null"], {
    cwd,
    env: { ...env, SHELL: "/bin/bash", TERM: "xterm-256color" },
  });
  onTestFinished(() => void child.kill());
  let written = "";
  let answeredUpTo = 0;
  child.stdin.on("error", () => {});
  child.stdout.setEncoding("utf8").on("data", (data) => {
    written += data;
    if (data.includes(CURSOR_QUESTION)) child.stdin.write("\x1b[1;1R");
    const unanswered = stripVTControlCharacters(written.slice(answeredUpTo));
    const answer = answers.find(([pattern]) => pattern.test(unanswered));
    if (!answer) return;
    answeredUpTo = written.length;
    child.stdin.write(answer[1]);
  });
  const [code] = await once(child, "close");
  return { code, screen: stripVTControlCharacters(written) };
}
