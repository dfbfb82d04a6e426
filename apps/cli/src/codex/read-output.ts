import { once } from "node:events";
import { startInBackground } from "@dragoman/proxy/programs";
import type { Executable } from "./find";

/** What a quick Codex command prints. */
export async function readCodexOutput(codex: Executable, args: string[], env: NodeJS.ProcessEnv): Promise<string> {
  const child = startInBackground(codex, args, { env, stdio: ["ignore", "pipe", "ignore"], limitMs: 15_000 });
  let output = "";
  child.stdout?.setEncoding("utf8").on("data", (text: string) => {
    output += text;
  });
  await once(child, "close");
  return output;
}
