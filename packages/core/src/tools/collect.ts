import { asObjects, asString, type JsonObject } from "../json/values";
import type { CalledTool } from "../model/events";
import { typeOf } from "../wires/responses/items";
import { narrowResults, readSearch } from "./search-by-name";

/** A tool as Codex knows it. */
export interface Declaration extends CalledTool {
  /** What its namespace says about all of its tools. */
  about: string;
}

/** The parts of Codex's request in which tools can be. */
export interface ToolSource {
  body: JsonObject;
  input: readonly JsonObject[];
}

export interface Collected {
  declared: Declaration[];
  /** What searches found and Codex does not declare, oldest first. */
  found: Declaration[];
  /** Tools that the provider would have to run, such as `web_search`. */
  hosted: JsonObject[];
  /** The key of each tool that a search found, as often as one did. */
  finds: string[];
}

const KINDS = new Map<unknown, Declaration["kind"]>([
  ["function", "function"],
  ["custom", "custom"],
  ["tool_search", "search"],
]);

/** Responses Lite keeps plain tools in a namespace of this name. */
export function namespaceOf(value: unknown): string {
  return value === "functions" ? "" : asString(value);
}

export function keyOf({ namespace, name, kind }: Pick<Declaration, "namespace" | "name" | "kind">): string {
  return kind === "search" ? "\0search" : `${namespace}\0${name}`;
}

/** Finds every callable tool, wherever in the request Codex put it. */
export function collectTools({ body, input }: ToolSource): Collected {
  const declared = new Map<string, Declaration>();
  const found = new Map<string, Declaration>();
  const hosted: JsonObject[] = [];
  const finds: string[] = [];
  const searches = new Map<unknown, JsonObject>();
  // After a switch from a Lite model, stale `additional_tools` items sit beside the real list.
  const isLite = !Array.isArray(body.tools);
  const declare = (tools: unknown): void => {
    for (const tool of flatten(tools)) if (tool.source.defer_loading !== true) declared.set(keyOf(tool), tool);
    hosted.push(...asObjects(tools).filter((tool) => tool.type !== "namespace" && !KINDS.has(tool.type)));
  };
  declare(body.tools);
  for (const item of input) {
    const type = typeOf(item);
    if (type === "tool_search_call") searches.set(item.call_id, item);
    else if (type === "tool_search_output") {
      for (const tool of resultsOf(searches.get(item.call_id), item)) {
        found.set(keyOf(tool), tool);
        finds.push(keyOf(tool));
      }
    } else if (isLite && type === "additional_tools") declare(item.tools);
    else if (isLite && item.role === "developer" && declared.size > 0) applyRemovals(item, [declared, found]);
  }
  return {
    declared: [...declared.values()],
    found: [...found.values()].filter((tool) => !declared.has(keyOf(tool))),
    hosted,
    finds,
  };
}

export function resultsOf(search: JsonObject | undefined, output: JsonObject): Declaration[] {
  return narrowResults(readSearch(search), flatten(output.tools));
}

export function flatten(tools: unknown, parent: JsonObject = {}): Declaration[] {
  const declarations: Declaration[] = [];
  for (const source of asObjects(tools)) {
    if (source.type === "namespace") {
      for (const tool of flatten(source.tools, source)) declarations.push(tool);
      continue;
    }
    const kind = KINDS.get(source.type);
    const name = kind === "search" ? "tool_search" : asString(source.name);
    if (!kind || !name) continue;
    declarations.push({ kind, namespace: namespaceOf(parent.name), name, source, about: asString(parent.description) });
  }
  return declarations;
}

const REMOVAL_BLOCK = /^(.{0,200}(?:no longer available|removed).{0,200})((?:\r?\n- \S+[ \t]*$)+)/gim;

/** Lite reports a removal only in prose: a heading, then a list of tools or of namespaces. */
function applyRemovals(message: JsonObject, lists: Map<string, Declaration>[]): void {
  for (const part of asObjects(message.content)) {
    const text = asString(part.text);
    if (!/^.{0,200}(?:no longer available|removed)/i.test(text)) continue;
    for (const [, heading = "", entries = ""] of text.matchAll(REMOVAL_BLOCK)) {
      const names = new Set(entries.split(/\s+/));
      const isWhole = /namespace/i.test(heading);
      for (const list of lists) {
        for (const [key, { namespace, name }] of list) {
          const group = namespace || "functions";
          const isListed = isWhole
            ? names.has(group)
            : names.has(`${group}.${name}`) || (!namespace && names.has(name));
          if (isListed) list.delete(key);
        }
      }
    }
  }
}
