import { asObjects, asString, type JsonObject } from "../json/values";

/** The name of the user's shell, from Codex's latest environment message. Empty if it names none. */
export function readUserShell(input: readonly JsonObject[]): string {
  let shell = "";
  for (const item of input) {
    if (item.role !== "user") continue;
    for (const part of asObjects(item.content)) {
      const text = asString(part.text);
      if (text.startsWith("<environment_context>")) shell = /<shell>([^<]*)<\/shell>/.exec(text)?.[1] ?? shell;
    }
  }
  return shell.toLowerCase().replace(/^.*[\\/]|\.exe$/g, "");
}
