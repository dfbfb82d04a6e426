import { asArray, asObject, asString, type JsonObject } from "../../json/values";
import { isScriptTool } from "../../tools/script";
import type { Tool } from "../../tools/table";
import type { CountQuoted } from "./quotations";

/** The words by which a call to one tool is known, in whatever markup it is written. */
export interface ToolSign {
  name: string;
  schema: JsonObject;
}

/** What tells a call that the model wrote and meant from the rest of its reply. */
export interface CallSigns {
  tools: readonly ToolSign[];
  countQuoted: CountQuoted;
}

/** In code mode these are declared only in the script tool's description. */
const NESTED: readonly ToolSign[] = [
  { name: "exec_command", schema: { properties: { cmd: {}, workdir: {} }, required: ["cmd"] } },
  { name: "apply_patch", schema: {} },
];

export function signsOf(tools: readonly Tool[]): ToolSign[] {
  const signs: ToolSign[] = [];
  for (const { name, upstreamName, source } of tools) {
    const schema = asObject(source.parameters);
    signs.push({ name: upstreamName, schema });
    if (name !== upstreamName) signs.push({ name, schema });
  }
  return tools.some(isScriptTool) ? [...signs, ...NESTED] : signs;
}

/** Codex's own tools and those that the history has calls to. A model may imitate them though none is declared. */
export function signsInHistory(input: readonly JsonObject[]): ToolSign[] {
  const names = new Set(input.filter((item) => item.call_id && item.name).map((item) => asString(item.name)));
  return [...NESTED, ...[...names].map((name) => ({ name, schema: {} }))];
}

export function hasParameter({ schema }: ToolSign, key: string): boolean {
  return Object.hasOwn(asObject(schema.properties), key);
}

export function requiredParameters({ schema }: ToolSign): string[] {
  return asArray(schema.required).map((key) => asString(key));
}
