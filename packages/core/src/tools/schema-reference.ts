import { isObject, type JsonObject, own } from "../json/values";

/** The schema that a local `$ref` points to. */
export function resolveReference(root: JsonObject, reference: string): JsonObject | undefined {
  if (reference !== "#" && !reference.startsWith("#/")) return undefined;
  let target: unknown = root;
  for (const token of reference.split("/").slice(1)) {
    const key = token.replaceAll("~1", "/").replaceAll("~0", "~");
    target = typeof target === "object" && target !== null ? own(target as JsonObject, key) : undefined;
  }
  return isObject(target) ? target : undefined;
}
