import { SpelledNumber } from "../../json/exact";
import { asArray, asObject, asObjects, asString, isObject, type JsonObject, own } from "../../json/values";
import { plainKey } from "../../tools/property-names";
import { resolveReference } from "../../tools/schema-reference";
import { parseWhole, type Repairs } from "./parse-arguments";

interface Fitting {
  root: JsonObject;
  /** Codex declares its integers as `number`, and refuses `1000.0` for them. */
  numbersAreIntegers: boolean;
  repairs: Repairs;
}

export const WRAPPER_KEYS = ["arguments", "args", "input", "parameters", "params"];
const NUMERIC = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;

/** Mends what the tool's schema leaves no doubt about: wrappers, the spelling of keys, types and needless nulls. */
export function fitSchema(
  args: JsonObject,
  root: JsonObject,
  numbersAreIntegers: boolean,
  repairs: Repairs,
): JsonObject {
  const fitting = { root, numbersAreIntegers, repairs };
  return fitObject(unwrap(args, fitting), root, fitting);
}

function unwrap(args: JsonObject, { root, repairs }: Fitting): JsonObject {
  const [key = "", ...others] = Object.keys(args);
  const properties = asObject(root.properties);
  if (others.length > 0 || !WRAPPER_KEYS.includes(key) || Object.hasOwn(properties, key)) return args;
  const inner = typeof args[key] === "string" ? parseWhole(args[key]) : args[key];
  if (!isObject(inner) || !Object.keys(inner).some((name) => Object.hasOwn(properties, name))) return args;
  repairs.push(`unwrapped "${key}"`);
  return inner;
}

function fitObject(value: JsonObject, schema: JsonObject, fitting: Fitting): JsonObject {
  const properties = asObject(schema.properties);
  const entries: [string, unknown][] = [];
  for (const [given, each] of Object.entries(value)) {
    const name = Object.hasOwn(properties, given) ? given : declaredSpelling(given, value, schema);
    if (name !== given) fitting.repairs.push(`renamed "${given}" to "${name}"`);
    const property = dereference(own(properties, name), fitting.root);
    const types = typesOf(property, fitting.root);
    const isNeedless = each === null && types.length > 0 && !types.includes("null");
    if (isNeedless && !asArray(schema.required).includes(name)) fitting.repairs.push(`dropped the null "${name}"`);
    else entries.push([name, fitValue(each, property, name, fitting)]);
  }
  return Object.fromEntries(entries);
}

function fitValue(given: unknown, schema: JsonObject, name: string, fitting: Fitting): unknown {
  const value = convert(given, typesOf(schema, fitting.root), fitting.numbersAreIntegers);
  if (value !== given) fitting.repairs.push(`gave "${name}" its declared type`);
  if (isObject(value) && schema.properties) return fitObject(value, schema, fitting);
  if (!Array.isArray(value) || !isObject(schema.items)) return value;
  const items = dereference(schema.items, fitting.root);
  return value.map((each) => fitValue(each, items, name, fitting));
}

function convert(value: unknown, types: unknown[], numbersAreIntegers: boolean): unknown {
  const takesNumber = types.includes("number") || types.includes("integer");
  if (value instanceof SpelledNumber || typeof value === "number") {
    const spelling = value instanceof SpelledNumber ? value.spelling : String(value);
    if (!takesNumber) return types.includes("string") ? spelling : value;
    const needsInteger = numbersAreIntegers || !types.includes("number");
    return needsInteger && Number.isSafeInteger(Number(spelling)) ? Number(spelling) : value;
  }
  if (typeof value !== "string" || types.includes("string")) return value;
  if (takesNumber && NUMERIC.test(value)) return convert(new SpelledNumber(value), types, numbersAreIntegers);
  if (types.includes("boolean") && /^(?:true|false)$/i.test(value)) return value.toLowerCase() === "true";
  if (!types.includes("array") && !types.includes("object")) return value;
  const parsed = parseWhole(value);
  if (Array.isArray(parsed) && types.includes("array")) return parsed;
  if (isObject(parsed) && types.includes("object")) return parsed;
  return value;
}

/** The types that a schema admits. Empty when it admits any, or when that cannot be told. */
function typesOf(schema: JsonObject, root: JsonObject): unknown[] {
  const branches = schema.type ? [schema] : asObjects(schema.anyOf ?? schema.oneOf);
  const types = branches.flatMap((branch) => dereference(branch, root).type);
  if (types.includes(undefined)) return [];
  return schema.nullable === true ? [...types, "null"] : types;
}

function dereference(schema: unknown, root: JsonObject): JsonObject {
  return resolveReference(root, asString(asObject(schema).$ref)) ?? asObject(schema);
}

/** `yieldTimeMs` for `yield_time_ms`, unless the schema welcomes other keys or both were given. */
function declaredSpelling(given: string, value: JsonObject, schema: JsonObject): string {
  if (schema.additionalProperties) return given;
  const alike = (object: unknown): string[] =>
    Object.keys(asObject(object)).filter((key) => plainKey(key) === plainKey(given));
  const [declared, ...others] = alike(schema.properties);
  return declared && others.length === 0 && alike(value).length === 1 ? declared : given;
}
