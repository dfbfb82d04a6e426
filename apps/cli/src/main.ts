#!/usr/bin/env node
import { version } from "../package.json";
import { createProgram } from "./program";
import { outliveOutput } from "./terminal/closed-output";

const typed = process.argv.slice(2);
// Codex's SDK runs `PROGRAM exec …`, and has no way to put a word in front.
const command = typed[0] === "exec" ? ["codex", ...typed] : typed;
const args = command.length > 0 ? command : ["serve"];

outliveOutput();
try {
  await createProgram(args, version).parseAsync(args, { from: "user" });
} catch (error) {
  const { describeError } = await import("./system/describe-error");
  console.error(`dragoman: ${describeError(error)}`);
  process.exitCode = 1;
}
