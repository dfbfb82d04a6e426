import { asArray, asObject, asObjects, asString, isObject, type JsonObject, without } from "../json/values";

const KEYWORDS = new Set([
  ...["type", "title", "description", "nullable", "enum", "items", "properties", "required", "anyOf", "default"],
  ...["pattern", "minimum", "maximum", "minItems", "maxItems", "minLength", "maxLength"],
]);

/** One schema, whose children are done already, in the OpenAPI subset that the strictest hosts take. */
export function toBasicSubset(node: JsonObject): JsonObject {
  const parts = [...asObjects(node.allOf), node];
  let schema: JsonObject = Object.fromEntries(parts.flatMap((part) => Object.entries(part)));
  if (isObject(schema.properties)) {
    const properties = Object.fromEntries(parts.flatMap((part) => Object.entries(asObject(part.properties))));
    const required = parts.flatMap((part) => asArray(part.required));
    schema = { ...schema, properties, required: required.filter((name) => Object.hasOwn(properties, asString(name))) };
  } else schema = without(schema, "required");
  if (schema.oneOf) schema.anyOf = schema.oneOf;
  if ("const" in schema) schema.enum = [schema.const];
  if (Array.isArray(schema.type)) {
    const types = schema.type.filter((type) => type !== "null");
    if (types.length < schema.type.length) schema.nullable = true;
    if (types.length > 1) schema.anyOf ??= types.map((type) => toBasicSubset({ type }));
    schema = types.length === 1 ? { ...schema, type: types[0] } : without(schema, "type");
  }
  if (schema.type === "array" && !isObject(schema.items)) schema.items = {};
  if (asArray(schema.enum).some((value) => typeof value !== "string")) {
    // The subset has only string enums, so the description carries the values.
    const description = `${asString(schema.description)} One of: ${JSON.stringify(schema.enum)}.`.trim();
    schema = { ...without(schema, "enum"), description };
  }
  return Object.fromEntries(Object.entries(schema).filter(([key]) => KEYWORDS.has(key)));
}
