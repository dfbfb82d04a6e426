// In a few fields, Codex rejects a whole catalog for one value that it does not know.
import { asArray, asObject, asString, type JsonObject, without } from "../json/values";
import { isAtLeast } from "./codex-program";

/** Every supported version takes these, and has a default for each of the fields. */
const OPTIONAL_CHOICES: Record<string, readonly string[]> = {
  apply_patch_tool_type: ["freeform"],
  default_reasoning_summary: ["auto", "concise", "detailed", "none"],
  default_verbosity: ["low", "medium", "high"],
  web_search_tool_type: ["text", "text_and_image"],
};
const SHELL_TYPES = ["default", "local", "shell_command", "unified_exec", "disabled"];
const TRUNCATION_MODES = ["bytes", "tokens"];
/** The first version that was seen to take it. */
const TAKES_AUDIO = [0, 177];

/** An entry from one version of Codex, as another can read it. */
export function readableBy(version: string, entry: JsonObject): JsonObject {
  const unknown = Object.entries(OPTIONAL_CHOICES)
    .filter(([field, choices]) => entry[field] !== null && !choices.includes(asString(entry[field])))
    .map(([field]) => field);
  const readable = without(entry, ...unknown);
  const modalities: unknown[] = ["text", "image", ...(isAtLeast(version, TAKES_AUDIO) ? ["audio"] : [])];
  if (entry.input_modalities)
    readable.input_modalities = asArray(entry.input_modalities).filter((each) => modalities.includes(each));
  if (!SHELL_TYPES.includes(asString(entry.shell_type))) readable.shell_type = "unified_exec";
  if (!TRUNCATION_MODES.includes(asString(asObject(entry.truncation_policy).mode)))
    readable.truncation_policy = { mode: "tokens", limit: 10_000 };
  return readable;
}
