import { readArguments } from "../codex/arguments";
import { findCodex } from "../codex/find";
import { exitAs, runAttached } from "../codex/run-attached";
import { launch } from "../launch/launch";

export async function codex(args: string[]): Promise<void> {
  const executable = await findCodex(process.env);
  const invocation = readArguments(args);
  if (invocation.connection === "none") return exitAs(await runAttached(executable, args, process.env));

  exitAs(await launch(executable, invocation, process.env, addFirstProvider));
}

async function addFirstProvider(): Promise<void> {
  const { add } = await import("./add");
  await add(undefined, { isFirstUse: true });
}
