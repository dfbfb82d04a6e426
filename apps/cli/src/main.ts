#!/usr/bin/env node
import { version } from "../package.json";
import { outliveOutput } from "./terminal/closed-output";

async function run(args: string[]): Promise<void> {
  // Every argument after `codex` is Codex's, so a launch does not wait for our parser to load.
  if (args[0] === "codex") return (await import("./commands/codex")).codex(args.slice(1));
  const { createProgram } = await import("./program");
  await createProgram(args, version).parseAsync(args, { from: "user" });
}

const typed = process.argv.slice(2);
// Codex's SDK runs `PROGRAM exec …`, and has no way to put a word in front.
const command = typed[0] === "exec" ? ["codex", ...typed] : typed;

outliveOutput();
try {
  await run(command.length > 0 ? command : ["serve"]);
} catch (error) {
  const { describeError } = await import("./system/describe-error");
  console.error(`dragoman: ${describeError(error)}`);
  process.exitCode = 1;
}
