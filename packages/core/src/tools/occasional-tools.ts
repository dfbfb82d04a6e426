// Some of Codex's tools are long to describe and seldom needed. They always run, but are listed only once a thread needs them.
import { asObject, asObjects, asString, type JsonObject } from "../json/values";
import { type Collected, type Declaration, keyOf, resultsOf, type ToolSource } from "./collect";
import { readSearch } from "./search-by-name";

/** Tools that are listed together, and the words of a search that finds them. */
interface Group {
  names: RegExp;
  query: RegExp;
  /** A tool that needs them beside it. */
  serves?: string;
}

const GROUPS: readonly Group[] = [
  { names: /(?:create|get|update)_goal/, query: /goal|objective/i },
  { names: /request_user_input/, query: /\bask|question|clarif|user.?input/i },
  { names: /list_mcp_resource(?:s|_templates)|read_mcp_resource/, query: /resource/i },
  { names: /list_agent_models/, query: /agent.*model|model.*agent|(?:list|available).*model/i, serves: "spawn_agent" },
];
const CODEX_NAMESPACES = ["", "goals", "message_user"];
/** A setting of Codex's lets the model ask questions in any mode. */
const IS_EVERYDAY = /available in Default/;

export interface Listing {
  /** The occasional tools that a message names, as Codex's do in plan mode and for a goal. */
  named: Declaration[];
  /** All that searches found, oldest first. */
  found: Declaration[];
  unlisted: Declaration[];
}

export function isOccasional(tool: Declaration): boolean {
  return groupOf(tool) !== undefined && !IS_EVERYDAY.test(asString(tool.source.description));
}

/** What first calls for a tool decides its place, so a longer history only adds to the list. */
export function listByNeed(
  occasional: readonly Declaration[],
  { declared, found }: Pick<Collected, "declared" | "found">,
  { body, input }: ToolSource,
): Listing {
  if (occasional.length === 0) return { named: [], found: [...found], unlisted: [] };
  const unlisted = new Set(occasional);
  const take = (tools: Declaration[]): Declaration[] => tools.filter((tool) => unlisted.delete(tool));
  const chosen = namedIn([asString(asObject(body.tool_choice).name)], occasional);
  const named = take([...chosen, ...occasional.filter((tool) => servesAny(tool, declared))]);
  const searches = new Map<unknown, JsonObject>();
  const finds: Declaration[] = [];
  for (const item of input) {
    if (item.type === "tool_search_call") searches.set(item.call_id, item);
    if (item.type === "tool_search_output") {
      const given = resultsOf(searches.get(item.call_id), item);
      finds.push(...given, ...take(foundBeside(given, searches.get(item.call_id) ?? {}, occasional)));
    } else if (item.role === "developer" || item.role === "user") {
      const texts = asObjects(item.content).map(({ text }) => asString(text));
      named.push(...take(namedIn(texts, [...unlisted])));
    }
  }
  const order = finds.map(keyOf);
  const all = [...found, ...finds.filter((tool) => occasional.includes(tool))];
  return {
    named,
    found: all.sort((one, other) => order.indexOf(keyOf(one)) - order.indexOf(keyOf(other))),
    unlisted: [...unlisted],
  };
}

/** Codex does not search the tools that it declares. These fit the query, or serve a tool that Codex found. */
export function foundBeside(
  found: readonly Declaration[],
  search: JsonObject,
  occasional: readonly Declaration[],
): Declaration[] {
  const { query } = readSearch(search);
  const named = namedIn([query], occasional);
  return occasional.filter(
    (tool) => named.includes(tool) || groupOf(tool)?.query.test(query) || servesAny(tool, found),
  );
}

function servesAny(tool: Declaration, others: readonly Declaration[]): boolean {
  const served = groupOf(tool)?.serves;
  return others.some(({ name }) => name === served);
}

function namedIn(texts: readonly string[], tools: readonly Declaration[]): Declaration[] {
  const groups = GROUPS.filter(({ names }) => texts.some((text) => names.test(text)));
  return groups.length > 0 ? tools.filter((tool) => groups.some((group) => group === groupOf(tool))) : [];
}

function groupOf({ namespace, name }: Declaration): Group | undefined {
  if (!CODEX_NAMESPACES.includes(namespace)) return undefined;
  return GROUPS.find(({ names }) => names.exec(name)?.[0] === name);
}
