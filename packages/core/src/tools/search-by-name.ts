// Codex's `tool_search` finds words. A search for names goes to it as a wider one, whose results are narrowed here.
import { parseJson } from "../json/parse";
import { asCount, asObject, asObjects, asString, type JsonObject } from "../json/values";
import { hasHash, indexWordsFor, type Named, toolsNamed, wordsIn } from "./name-forms";
import { readCarriedCall, type StoredCall } from "./stored-call";

const USUAL_LIMIT = 8;
const NAMES_LIMIT = 32;
/** No word of a name that was cut may be in the index, so all of its server's tools are asked for. */
const WHOLE_SERVER = 200;
const SELECT = /^\s*select\s*:/i;
const QUALIFIED = /^(?:mcp[_.:/-]\w|multi_agent_v\d|[a-z][\w-]*(?:[^\W_]__\w|[.:/][a-z][a-z\d]*_\w))/i;

/** What the model asked for, whatever Codex was given. */
export interface Search {
  query: string;
  limit: number;
  /** The model's own call, if Codex was given another. With `error`, it was a call to the tool itself. */
  own: StoredCall | undefined;
}

export function readSearch(item: JsonObject = {}): Search {
  const own = readCarriedCall(item.arguments);
  const given = own?.error ? {} : asObject(own ? parseJson(own.arguments) : item.arguments);
  return { query: asString(given.query), limit: asCount(given.limit) || USUAL_LIMIT, own };
}

export function termsOf(query: string): string[] {
  return query.replace(SELECT, "").match(/[\p{L}\p{N}_](?:[\p{L}\p{N}_.:/-]{0,200}[\p{L}\p{N}])?/gu) ?? [];
}

/** The arguments that make Codex find the names in this search. Nothing if it has none. */
export function widenSearch(given: JsonObject, sources: readonly string[]): JsonObject | undefined {
  const query = asString(given.query);
  const terms = termsOf(query);
  const isSource = (term: string): boolean => term.includes("_") && sources.includes(term);
  const names = terms.filter((term) => SELECT.test(query) || QUALIFIED.test(term) || hasHash(term) || isSource(term));
  if (names.length === 0) return undefined;
  const cut = names.filter(hasHash);
  const servers = sources.filter((source) => cut.some((name) => isCutFrom(source, name)));
  const words = new Set([...terms, ...[...names, ...servers].flatMap(indexWordsFor)]);
  const wanted = asCount(given.limit) || (names.length === terms.length ? NAMES_LIMIT : USUAL_LIMIT);
  const limit = Math.max(wanted, cut.length > 0 ? WHOLE_SERVER : 2 * names.length);
  return { ...given, query: [...words].join(" "), limit };
}

/** Of Codex's results, the tools that were named. Its best others follow, unless the names account for the whole search. */
export function narrowResults<Tool extends Named>({ query, limit, own }: Search, results: Tool[]): Tool[] {
  if (!own) return results;
  if (own.error) return toolsNamed(own.wanted ?? own.name, results);
  const named = termsOf(query).map((term) => toolsNamed(term, results));
  const others = named.every((tools) => tools.length > 0) ? [] : results.slice(0, limit);
  return [...new Set([...named.flat(), ...others])];
}

/** The servers and namespaces that Codex lists: 0.144 in the search's description, and 0.177 in a message. */
export function listedSources(search: JsonObject, input: readonly JsonObject[]): string[] {
  const parts = input.flatMap((item) => (item.role === "developer" ? asObjects(item.content) : []));
  const lists = parts.map(({ text }) => asString(text)).filter((text) => text.startsWith("<tools>"));
  return [asString(search.description), ...lists].flatMap((list) => list.match(/(?<=^- )[\w.-]+(?=:|$)/gm) ?? []);
}

function isCutFrom(source: string, name: string): boolean {
  const [server = "", start = ""] = [source, name].map((each) => each.replace(/^mcp__/, "").split("__")[0]);
  return wordsIn(server).join("").startsWith(wordsIn(start).join(""));
}
