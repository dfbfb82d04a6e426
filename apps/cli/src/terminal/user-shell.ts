import { quote } from "shlex";

export type UserShell = "posix" | "powershell" | "cmd";

/** The shell into which the user would paste a command. No system says so, but each shell leaves its marks. */
export function userShell(env: NodeJS.ProcessEnv = process.env): UserShell {
  if (/(?:^|[/\\])pwsh(?:\.exe)?$/i.test(env.SHELL ?? "")) return "powershell";
  // Git Bash sets MSYSTEM.
  if (process.platform !== "win32" || env.MSYSTEM) return "posix";
  // cmd sets PROMPT, even when PowerShell only has it run npm's shim. PowerShell adds the user's own folder of modules.
  const profile = env.USERPROFILE?.toLowerCase();
  const hasOwnModules = profile && env.PSModulePath?.toLowerCase().includes(profile);
  return env.PROMPT && !hasOwnModules ? "cmd" : "powershell";
}

/** One argument, as the user must type it. */
export function quoteArgument(word: string, shell: UserShell = userShell()): string {
  if (shell === "posix") return quote(word);
  if (shell === "cmd") return /^[\w./\\:@+-]+$/.test(word) ? word : quoteForCmd(word);
  // PowerShell reads `1kb` and `0x10` as numbers, splits `-a.b`, and takes curly quotes for straight ones.
  const isPlain = /^(?:-[a-z]+|[a-z_/\\][\w./\\:-]*|[\da-f]{8}-[\da-f-]+)$/i.test(word);
  return isPlain ? word : `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`;
}

/** A command that gives `dragoman add` the key in the variable MY_KEY. */
export function pipeKeyExample(id: string, shell: UserShell = userShell()): string {
  const printKey = { posix: "printenv MY_KEY |", powershell: "$env:MY_KEY |", cmd: "echo %MY_KEY%|" }[shell];
  return `${printKey} dragoman add ${quoteArgument(id, shell)}`;
}

/** cmd expands `%NAME%` even inside quotes, so each percent sign stands outside them. */
function quoteForCmd(word: string): string {
  const quoted = (part: string): string => `"${part.replace(/(\\*)("|$)/g, "$1$1$2$2")}"`;
  return word.split("%").map(quoted).join("^%");
}
