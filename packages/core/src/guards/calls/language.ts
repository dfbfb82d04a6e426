import { unquoted } from "./detect-script";
import { dialectOf } from "./shell";

/** What a fence or a `language` key says about a text, given the shell that would run it. */
export type Language = "unstated" | "shell" | "javascript" | "other";

const NO_LANGUAGE = ["", "text", "txt", "plaintext"];
const JAVASCRIPT = ["js", "javascript", "mjs", "ts", "typescript"];
const SHELL_LABELS = {
  posix: ["shell", "sh", "bash", "zsh"],
  powershell: ["shell", "powershell", "pwsh", "ps1", "ps", "posh"],
  cmd: ["shell", "bat", "batch", "dos"],
  other: ["shell"],
};

const FENCE_LINE = /^\s*(?:```|~~~)/;
const OPENS_LIKE_PYTHON = /^\s*(?:import [\w.]+(?:, ?[\w.]+)*(?: as \w+)?\s*(?:[;\n]|$)|from [\w.]+ import |def \w+\()/;
const INTERPRETER_LINE = /^\s*#!\s*\S*\/(?:env\s+)?([\w.-]+)/;

/** The language that all the labels agree on. */
export function languageOf(labels: readonly string[], shell: string): Language {
  const stated = new Set(labels.map((label) => languageNamed(label.toLowerCase(), shell)));
  stated.delete("unstated");
  const [language = "unstated"] = stated;
  return stated.size > 1 ? "other" : language;
}

/** A shell reads the marks of a fence as a command substitution, and runs what is inside. */
export function opensWithFence(text: string): boolean {
  return FENCE_LINE.test(text);
}

/** Whether text with no label shows that it is not for this shell: by a fence among prose, or by its first line. */
export function isForeignToShell(text: string, shell: string): boolean {
  const interpreter = INTERPRETER_LINE.exec(text)?.[1];
  if (interpreter !== undefined) return languageNamed(interpreter, shell) !== "shell";
  if (OPENS_LIKE_PYTHON.test(text)) return true;
  return text.includes("```") && unquoted(text, dialectOf(shell)).split("\n").some(opensWithFence);
}

/** cmd runs only the first line of a command, and only a batch file reads `%%` as one sign or has `%1`. */
export function needsBatchFile(text: string, shell: string): boolean {
  return dialectOf(shell) === "cmd" && /\n|%%|%~|%\d/.test(text.trim());
}

function languageNamed(label: string, shell: string): Language {
  if (NO_LANGUAGE.includes(label)) return "unstated";
  if (JAVASCRIPT.includes(label)) return "javascript";
  return label === shell || SHELL_LABELS[dialectOf(shell)].includes(label) ? "shell" : "other";
}
