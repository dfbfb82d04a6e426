import { once } from "node:events";
import { endProgram, findProgram, startInBackground } from "@dragoman/proxy/programs";

const ANSWER_MS = 10_000;
const END = "end-of-variables";
/** `set` lists variables that are not exported too, which a command could print all the same. */
const SCRIPT = `echo; set; echo ${END}`;
/** Some shells write an empty value as two quotes. */
const ASSIGNMENT = /^([A-Za-z]\w*|_\w+)=(?!''$)(.+)$/gm;

/**
 * The variables that a shell has once it has read its startup files. A shell that is not installed has none, and one
 * that does not answer gives `undefined`.
 */
export async function readShellVariables(
  shell: string,
  flags: string,
  env: NodeJS.ProcessEnv,
): Promise<NodeJS.ProcessEnv | undefined> {
  const command = await findProgram(shell, env);
  if (!command) return {};
  const child = startInBackground({ command, args: [] }, [flags, SCRIPT], { env, stdio: ["ignore", "pipe", "ignore"] });
  let output = "";
  // A program that a startup file leaves running may keep the pipe open.
  const answered = new Promise<void>((resolve) => {
    child.stdout?.setEncoding("utf8").on("data", (text: string) => {
      output += text;
      if (output.includes(`\n${END}\n`)) resolve();
    });
  });
  const signal = AbortSignal.timeout(ANSWER_MS);
  await Promise.race([answered, once(child, "close", { signal })]).catch(() => {});
  child.stdout?.destroy();
  if (signal.aborted) {
    endProgram(child, "SIGKILL");
    return undefined;
  }
  return Object.fromEntries([...output.matchAll(ASSIGNMENT)].map(([, name, value]) => [name, value]));
}
