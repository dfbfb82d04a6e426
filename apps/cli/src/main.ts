import { removeLeftovers } from "@dragoman/proxy/home";
import { version } from "../package.json";
import { outliveOutput } from "./terminal/closed-output";

async function run(args: string[]): Promise<void> {
  removeLeftovers(process.env);
  // Every argument after `codex` is Codex's, so a launch does not wait for our parser to load.
  if (args[0] === "codex") return (await import("./commands/codex")).codex(args.slice(1));
  const { createProgram } = await import("./program");
  await createProgram(args, version).parseAsync(args, { from: "user" });
}

async function fail(error: unknown): Promise<void> {
  const { describeError } = await import("./system/describe-error");
  console.error(`dragoman: ${describeError(error)}`);
  process.exitCode = 1;
}

/** A command that waits for what can no longer come, such as an answer on a closed input, has not succeeded. */
function failUnfinished(): void {
  process.exitCode = 1;
}

const typed = process.argv.slice(2);
// Codex's SDK runs `PROGRAM exec …`, and has no way to put a word in front.
const command = typed[0] === "exec" ? ["codex", ...typed] : typed;

outliveOutput();
process.once("beforeExit", failUnfinished);
// The bundle is CommonJS, which has no top-level `await`.
void run(command.length > 0 ? command : ["serve"])
  .catch(fail)
  .finally(() => process.off("beforeExit", failUnfinished));
