import { asObjects, asString, type JsonObject } from "../json/values";

/** The name of the user's shell, from Codex's latest environment message. Empty if it names none. */
export function readUserShell(input: readonly JsonObject[]): string {
  let shell = "";
  for (const item of input) {
    if (item.role !== "user") continue;
    for (const part of asObjects(item.content)) {
      const text = asString(part.text);
      if (text.startsWith("<environment_context>")) shell = shellNamedIn(text) ?? shell;
    }
  }
  return shell.toLowerCase().replace(/^.*[\\/]|\.exe$/g, "");
}

function shellNamedIn(environment: string): string | undefined {
  const shell = /<shell>([^<]*)<\/shell>/.exec(environment)?.[1];
  // Codex calls every version `powershell`, but the old one, which quotes differently, exists only on Windows.
  return shell === "powershell" && environment.includes("<cwd>/") ? "pwsh" : shell;
}
