import { asArray, isObject, type JsonObject } from "../json/values";
import { shortHash } from "../model/aliases";
import { mapSubschemas } from "./schema-keywords";

/** Legal for every host that is known to check. */
const LEGAL_PROPERTY = /^[A-Za-z_]\w{0,63}$/;

/** A name that depends only on the real one, so that a call can be restored whichever form its schema went in. */
function legalNameOf(name: string): string {
  if (LEGAL_PROPERTY.test(name)) return name;
  const readable = name
    .replace(/\W+/g, "_")
    .replace(/^(?=\d)/, "_")
    .replace(/_$/, "");
  return `${readable.slice(0, 54)}_${shortHash(name).slice(0, 4)}`;
}

/** One schema with legal names for its own properties. */
export function withLegalProperties(schema: JsonObject): JsonObject {
  if (!isObject(schema.properties)) return schema;
  const properties = Object.entries(schema.properties).map(([name, each]) => [legalNameOf(name), each]);
  const required = asArray(schema.required).map((name) => (typeof name === "string" ? legalNameOf(name) : name));
  return { ...schema, properties: Object.fromEntries(properties), ...(required.length > 0 && { required }) };
}

/** The arguments with the schema's real property names. The same object if there was none to restore. */
export function restorePropertyNames(given: JsonObject, schema: JsonObject): JsonObject {
  const realNames = new Map<string, string>();
  const collect = (node: JsonObject): JsonObject => {
    for (const name of isObject(node.properties) ? Object.keys(node.properties) : []) {
      if (!LEGAL_PROPERTY.test(name)) realNames.set(legalNameOf(name), name);
    }
    return mapSubschemas(node, collect);
  };
  collect(schema);
  let isChanged = false;
  const restore = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(restore);
    if (!isObject(value)) return value;
    const entries = Object.entries(value).map(([key, each]) => {
      const real = realNames.get(key);
      // With both spellings there is no telling which was meant, so the tool gets to refuse the strange one.
      const isFree = real !== undefined && !Object.hasOwn(value, real);
      isChanged ||= isFree;
      return [isFree ? real : key, restore(each)];
    });
    return Object.fromEntries(entries);
  };
  const restored = realNames.size > 0 ? restore(given) : given;
  return isChanged && isObject(restored) ? restored : given;
}

/** A key without its case and separators, so that `yieldTimeMs` and `yield_time_ms` are alike. */
export function plainKey(key: string): string {
  return key.replace(/[_-]/g, "").toLowerCase();
}
