#!/usr/bin/env node
import { removeLeftovers } from "@dragoman/proxy/home";
import { version } from "../package.json";
import { createProgram } from "./program";
import { describeError } from "./system/describe-error";
import { outliveOutput } from "./terminal/closed-output";

/** A command that waits for what can no longer come, such as an answer on a closed input, has not succeeded. */
function failUnfinished(): void {
  process.exitCode = 1;
}

const typed = process.argv.slice(2);
// Codex's SDK runs `PROGRAM exec …`, and has no way to put a word in front.
const command = typed[0] === "exec" ? ["codex", ...typed] : typed;
const args = command.length > 0 ? command : ["serve"];

outliveOutput();
process.once("beforeExit", failUnfinished);
try {
  const program = createProgram(args, version);
  if (args[0] === "complete" && args[1] === "--") {
    // A shell's completion script is asking.
    await (await import("./commands/completion")).complete(program, args.slice(2));
  } else {
    removeLeftovers(process.env);
    await program.parseAsync(args, { from: "user" });
  }
} catch (error) {
  console.error(`dragoman: ${describeError(error)}`);
  process.exitCode = 1;
}
process.off("beforeExit", failUnfinished);
