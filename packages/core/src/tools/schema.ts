import { asObject, asString, isObject, type JsonObject, without } from "../json/values";
import type { Quirks } from "../providers/quirks";
import { Failure } from "../turn/failure";
import { LIMITS } from "../turn/limits";
import type { TakeNote } from "../turn/notes";
import { toBasicSubset } from "./schema-basic";
import { resolveReference } from "./schema-reference";
import { toObjectRoot } from "./schema-root";

// Only under these keywords are values schemas. All else is data, and is never looked into.
const MAPS = new Set(["properties", "patternProperties", "dependentSchemas", "$defs", "definitions"]);
const NESTED = new Set([
  ...["items", "prefixItems", "additionalItems", "unevaluatedItems", "contains", "propertyNames"],
  ...["additionalProperties", "unevaluatedProperties", "anyOf", "oneOf", "allOf", "not", "if", "then", "else"],
]);
const DEFINITIONS = ["$defs", "definitions"];

interface Place {
  tool: string;
  root: JsonObject;
  inlines: boolean;
  depth: number;
  /** The references being inlined on the way here. */
  references: readonly string[];
}

/** Brings one request's tool schemas into the form that a host takes. Unchanged parts are shared, not copied. */
export class SchemaLowering {
  private expanded = 0;

  constructor(
    private readonly form: Quirks["schema_form"],
    private readonly note: TakeNote,
  ) {}

  lower(parameters: unknown, tool: string): JsonObject {
    const root = asObject(parameters);
    const { schema, wasUnion } = toObjectRoot(root);
    if (wasUnion) this.note({ kind: "downgrade", message: `Merged the union at the root of ${tool}'s schema.` });
    // A reference into the union would point at nothing now.
    const inlines = this.form !== "full" || (wasUnion && /"#\/(?:any|one|all)Of\//.test(JSON.stringify(schema)));
    return this.visit(schema, { tool, root, inlines, depth: 0, references: [] });
  }

  private visit(node: JsonObject, place: Place): JsonObject {
    if (place.depth > LIMITS.schemaDepth) this.refuse(place, `is nested more than ${LIMITS.schemaDepth} deep`);
    if (place.references.length > 0 && ++this.expanded > LIMITS.referenceExpansion) {
      this.refuse(place, `has references that expand to more than ${LIMITS.referenceExpansion} schemas`);
    }
    const { inlines } = place;
    if (inlines && typeof node.$ref === "string") return this.inline(node, place);
    let result = inlines ? without(node, ...DEFINITIONS, "$schema") : node;
    // Codex's marker for OpenAI's backend. Other hosts refuse it.
    if (typeof result.encrypted === "boolean") result = without(result, "encrypted");
    for (const key in result) {
      const isMap = MAPS.has(key);
      if (!isMap && !NESTED.has(key)) continue;
      const below = { ...place, depth: place.depth + 1 };
      const lowered = isMap ? this.visitMap(result[key], below) : this.visitAny(result[key], below);
      if (lowered !== result[key]) result = { ...result, [key]: lowered };
    }
    return this.form === "basic" ? toBasicSubset(result) : result;
  }

  private visitAny(value: unknown, place: Place): unknown {
    if (Array.isArray(value)) return value.map((each) => (isObject(each) ? this.visit(each, place) : each));
    return isObject(value) ? this.visit(value, place) : value;
  }

  private visitMap(value: unknown, place: Place): unknown {
    if (!isObject(value)) return value;
    let result = value;
    for (const name in value) {
      const lowered = this.visitAny(value[name], place);
      if (lowered === value[name]) continue;
      // The copy has the key already, so this assigns to it even when it is `__proto__`.
      if (result === value) result = { ...value };
      result[name] = lowered;
    }
    return result;
  }

  private inline(node: JsonObject, place: Place): JsonObject {
    const reference = asString(node.$ref);
    const target = resolveReference(place.root, reference);
    const siblings = without(node, "$ref");
    if (!target || place.references.includes(reference)) {
      // A cycle cannot be written out, so the schema stops here and admits anything of the same type.
      return this.visit({ ...(target?.type ? { type: target.type } : {}), ...siblings }, place);
    }
    const references = [...place.references, reference];
    return this.visit({ ...target, ...siblings }, { ...place, references, depth: place.depth + 1 });
  }

  private refuse(place: Place, why: string): never {
    throw new Failure("request_too_large", `the schema of ${place.tool} ${why}`);
  }
}
