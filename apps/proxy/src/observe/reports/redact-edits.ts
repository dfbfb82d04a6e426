import {
  argumentsCarrying,
  asObject,
  type JsonObject,
  parseJson,
  type StoredCall,
  scriptCarrying,
} from "@dragoman/core/internal";

const NEW_KEY = "(?:new(?:_?(?:string|str|text))?|replace(?:ment)?)";
const IS_NEW_KEY = new RegExp(`^${NEW_KEY}$`, "i");
/** Up to where the key's value begins, in JSON or in a call's markup. */
const BEFORE_NEW_TEXT = new RegExp(
  String.raw`["'=>]${NEW_KEY}(?:\\*["']\s*:\s*\\*["']|"?(?: string="true")?>|</arg_key>\s*<arg_value>)`,
  "gi",
);

/** An edit's two texts would both become `x`, and an edit that changes nothing is rejected. So the new one gets a `y`. */
export function markNewText(redacted: string, original: string): string {
  const marked = redacted.replace(BEFORE_NEW_TEXT, "$&y");
  return marked === redacted || repeatsAText(asObject(parseJson(original))) ? redacted : marked;
}

/** The same, for one of the arguments in an object. */
export function markNewValue(redacted: unknown, key: string, original: JsonObject): unknown {
  return typeof redacted === "string" && IS_NEW_KEY.test(key) && !repeatsAText(original) ? `y${redacted}` : redacted;
}

function repeatsAText(args: JsonObject): boolean {
  const texts = Object.values(args).filter((value) => typeof value === "string");
  return new Set(texts).size < texts.length;
}

/** The field of an item that carries this call and nothing else. What Codex ran for it is never read again. */
export function carrierOf(call: StoredCall, item: JsonObject): JsonObject {
  return typeof item.input === "string"
    ? { input: scriptCarrying(call, "") }
    : { arguments: JSON.stringify(argumentsCarrying(call, {})) };
}
