import { text as readAll } from "node:stream/consumers";
import { autocomplete, confirm, isCancel, password, text } from "@clack/prompts";
import { PRESETS } from "@dragoman/core/model";
import { ENGINE_PRESETS, SetupError } from "@dragoman/proxy/setup";
import { hasTerminal, printable } from "./output";

async function answerTo(question: Promise<string | symbol | undefined>): Promise<string> {
  const answer = await question;
  if (isCancel(answer)) throw new SetupError("Cancelled.");
  return String(answer ?? "");
}

export function askToPick(
  message: string,
  options: { value: string; label?: string; hint?: string }[],
  advice = "",
): Promise<string> {
  const safe = options.map((option) => ({ ...option, label: printable(option.label ?? option.value) }));
  const validate = (value: unknown): string | undefined => (value ? undefined : `Nothing matches that.${advice}`);
  return answerTo(
    autocomplete<string>({ message, options: safe, maxItems: 10, placeholder: "type to search", validate }),
  );
}

export async function askForProvider(offersEngines = false): Promise<string> {
  if (!hasTerminal())
    throw new SetupError(
      `Name a preset or a URL: dragoman add PRESET|URL\nPresets: ${Object.keys(PRESETS).join(", ")}\nSearch engines: ${Object.keys(ENGINE_PRESETS).join(", ")}`,
    );
  const presets = Object.entries(PRESETS).map(([value, { name }]) => ({ value, label: name, hint: value }));
  const engines = Object.entries(ENGINE_PRESETS).map(([value, { name }]) => ({
    value,
    label: name,
    hint: "web search",
  }));
  const picked = await askToPick(
    "Which provider?",
    [...presets, { value: "url", label: "Another, by its URL" }, ...(offersEngines ? engines : [])],
    ' For a URL, first type "another".',
  );
  return picked === "url" ? askForUrl("Its base URL") : picked;
}

export function askForUrl(message: string): Promise<string> {
  const validate = (value = ""): string | undefined =>
    /^https?:\/\/\S/i.test(value.trim()) ? undefined : "Start it with http:// or https://.";
  return answerTo(text({ message, validate }));
}

/** One word of an address, such as a region. */
export async function askForName(message: string, initialValue: string | undefined): Promise<string> {
  const validate = (value = ""): string | undefined =>
    /^[\w-]+$/.test(value.trim()) ? undefined : "Give the name alone: letters, digits and hyphens.";
  return (await answerTo(text({ message, validate, ...(initialValue && { initialValue }) }))).trim();
}

/** Never an argument: those end up in shell history and in the process list. Empty if none is given. */
export async function askForKey(message: string): Promise<string> {
  if (process.stdin.isTTY && !hasTerminal()) return "";
  const key = (await (hasTerminal() ? answerTo(password({ message })) : readPipedKey())).trim();
  if (/[^!-~]/.test(key))
    throw new SetupError("A key is one word of plain characters, and this is not. Give the key alone.");
  return key;
}

function readPipedKey(): Promise<string> {
  const hint = setTimeout(() => console.error("Waiting for the key on stdin. If there is none, close stdin."), 2000);
  return readAll(process.stdin).finally(() => clearTimeout(hint));
}

export async function askToConfirm(question: string): Promise<boolean> {
  const answer = await confirm({ message: printable(question) });
  if (isCancel(answer)) throw new SetupError("Cancelled. Nothing was changed.");
  return answer;
}
