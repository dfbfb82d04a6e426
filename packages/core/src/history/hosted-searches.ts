// Codex keeps only what a provider's own search asked for, in an item that no other host takes.
import { asArray, asObject, asString, type JsonObject } from "../json/values";
import { oneLine } from "../model/one-line";

/** A line about one reply's `web_search_call` items. A model would copy it if it stood among the model's own words. */
export function describeSearches(searches: readonly JsonObject[]): string {
  const acts = [...new Set(searches.flatMap(actsOf))].join("; ");
  return `[In your last reply, the provider's web search ${acts}. You saw the outcome then, and it is not repeated here.]`;
}

function actsOf({ action, status }: JsonObject): string[] {
  const { query, queries, url, pattern } = asObject(action);
  const acts = [query, ...asArray(queries)].filter(asString).map((words) => `searched for ${quoted(words)}`);
  if (url) acts.push(pattern ? `looked for ${quoted(pattern)} in ${quoted(url)}` : `opened ${quoted(url)}`);
  if (acts.length === 0) acts.push("ran");
  return status === "failed" ? acts.map((act) => `${act}, and failed`) : acts;
}

function quoted(text: unknown): string {
  return JSON.stringify(oneLine(asString(text), 400));
}
