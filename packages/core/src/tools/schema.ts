import { LIMITS } from "../json/limits";
import { asObject, type JsonObject, without } from "../json/values";
import { Failure } from "../model/failure";
import type { TakeNote } from "../model/notes";
import type { Quirks } from "../model/quirks";
import { withLegalProperties } from "./property-names";
import { toBasicSubset } from "./schema-basic";
import { inlineReferences } from "./schema-inline";
import { mapSubschemas } from "./schema-keywords";
import { toMinimalForm, withShallowObjects } from "./schema-minimal";
import { toObjectRoot } from "./schema-root";
import { toTypedForm } from "./schema-typed";

export interface SchemaRules {
  tool: string;
  form: Quirks["schema_form"];
  note: TakeNote;
}

/** What each form makes of one schema whose children are done. */
const FORMS: Record<Quirks["schema_form"], (schema: JsonObject) => JsonObject> = {
  full: (schema) => schema,
  inline: (schema) => schema,
  typed: toTypedForm,
  basic: (schema) => withLegalProperties(toBasicSubset(schema)),
  // The typed form moves a type into the branches of a union, and here those are about to go.
  minimal: (schema) =>
    toMinimalForm({ ...toTypedForm(schema), ...(typeof schema.type === "string" && { type: schema.type }) }),
};

/** Brings a tool's schema into the form that a host takes. */
export function lowerSchema(parameters: unknown, rules: SchemaRules): JsonObject {
  const { tool, form, note } = rules;
  const root = asObject(parameters);
  const { schema, wasUnion } = toObjectRoot(root);
  if (wasUnion)
    note({ kind: "downgrade", topic: "tools", message: `Merged the union at the root of ${tool}'s schema.` });
  // A reference into the union would point at nothing now.
  const pointsIntoUnion = wasUnion && /"#\/(?:any|one|all)Of\//.test(JSON.stringify(schema));
  if (form === "full" && !pointsIntoUnion) return lowerNode(schema, rules, 0);
  const inlined = inlineReferences(schema, root);
  if (inlined.wasCut)
    note({ kind: "downgrade", topic: "tools", message: `Left the deepest parts of ${tool}'s schema open.` });
  const lowered = lowerNode(inlined.schema, rules, 0);
  return form === "minimal" ? withShallowObjects(lowered) : lowered;
}

function lowerNode(node: JsonObject, rules: SchemaRules, depth: number): JsonObject {
  if (depth > LIMITS.schemaDepth) {
    throw new Failure(
      "request_too_large",
      `the schema of ${rules.tool} is nested more than ${LIMITS.schemaDepth} deep`,
    );
  }
  // Codex's marker for OpenAI's backend. Other hosts refuse it.
  const unmarked = typeof node.encrypted === "boolean" ? without(node, "encrypted") : node;
  const lowered = mapSubschemas(unmarked, (child) => lowerNode(child, rules, depth + 1));
  return FORMS[rules.form](lowered);
}
