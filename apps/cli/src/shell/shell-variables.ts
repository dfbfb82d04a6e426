import { once } from "node:events";
import { withVariables } from "@dragoman/proxy/home";
import { endProgram, findProgram, startInBackground } from "@dragoman/proxy/programs";

const ANSWER_MS = 10_000;
const END = "end-of-variables";
const END_LINE = new RegExp(`\n${END}\r?\n`);
/** Both list variables that are not exported too, which a command could print all the same. */
const POSIX_SCRIPT = `echo; set; echo ${END}`;
const POWERSHELL_SCRIPT = `''; Get-ChildItem env:, variable: | ForEach-Object { $_.Name + '=' + $_.Value }; '${END}'`;
/** Some shells write an empty value as two quotes. */
const ASSIGNMENT = /^([A-Za-z]\w*|_\w+)=(?!''$)(.+)$/gm;

/** A way to start a shell, so that it lists its variables. */
export interface ShellStart {
  shell: string;
  args: string[];
  variables?: NodeJS.ProcessEnv;
}

export function posixStart(shell: string, flags: string, firstCommands = ""): ShellStart {
  return { shell, args: [flags, `${firstCommands}\n${POSIX_SCRIPT}`] };
}

/** PowerShell reads its profiles unless told not to, and Codex tells it so only when login shells are off. */
export function powerShellStart(shell: string): ShellStart {
  const variables = { POWERSHELL_TELEMETRY_OPTOUT: "1" };
  return { shell, args: ["-NoLogo", "-NonInteractive", "-Command", POWERSHELL_SCRIPT], variables };
}

/**
 * The variables that a shell has once it has read its startup files. A shell that is not installed has none, and one
 * that does not answer gives `undefined`.
 */
export async function readShellVariables(
  { shell, args, variables = {} }: ShellStart,
  env: NodeJS.ProcessEnv,
): Promise<NodeJS.ProcessEnv | undefined> {
  const command = await findProgram(shell, env);
  if (!command) return {};
  const child = startInBackground({ command, args: [] }, args, {
    env: withVariables(env, variables),
    stdio: ["ignore", "pipe", "ignore"],
  });
  let output = "";
  // A program that a startup file leaves running may keep the pipe open.
  const answered = new Promise<void>((resolve) => {
    child.stdout?.setEncoding("utf8").on("data", (text: string) => {
      output += text;
      if (END_LINE.test(output)) resolve();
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
