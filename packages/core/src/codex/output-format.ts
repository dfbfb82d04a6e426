import { asObject, asString, type JsonObject } from "../json/values";
import type { OutputFormat } from "../model/conversation";
import type { Profile } from "../model/profile";
import type { CodexRequest } from "./read-request";

/** The form that the answer must have, if the request names one. */
function readFormat({ body, compaction }: CodexRequest): OutputFormat | undefined {
  const { type, name, schema, strict } = asObject(asObject(body.text).format);
  if (compaction) return undefined;
  if (type === "json_object") return { type: "object" };
  if (type !== "json_schema") return undefined;
  return { type: "schema", name: asString(name) || "answer", schema: asObject(schema), strict: strict === true };
}

/** As much of the answer's form as this host can enforce. */
export function enforcedFormat(request: CodexRequest, { structured_output }: Profile): OutputFormat | undefined {
  const format = readFormat(request);
  if (!format || structured_output === "prompt") return undefined;
  return structured_output === "schema" ? format : { type: "object" };
}

/** The schema that must go in the prompt and be checked here, because the host will not enforce it. */
export function unenforcedSchema(request: CodexRequest, profile: Profile): JsonObject | undefined {
  const format = readFormat(request);
  if (format?.type !== "schema") return format && { type: "object" };
  // With the tools in the prompt, it is only one of the forms that a reply may have.
  return profile.structured_output === "schema" && !profile.tools_in_prompt ? undefined : format.schema;
}
