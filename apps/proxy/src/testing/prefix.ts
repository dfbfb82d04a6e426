import { asArray, asObject, asObjects, type JsonObject } from "@dragoman/core/internal";
import type { RecordedRequest } from "@dragoman/fixtures";

const HISTORY_FIELDS = ["messages", "input", "contents"];
/** No cache depends on the output cap, which shrinks as the window fills. */
const NOT_SETTINGS = new Set([...HISTORY_FIELDS, "tools", "max_tokens"]);

/** A request as a cache reads it: the tools, all other settings, and then each block of the history. */
export function cachedBlocks({ raw }: RecordedRequest): string[] {
  const body: JsonObject = JSON.parse(raw, (key, value) => (key === "cache_control" ? undefined : value));
  const tools = asObjects(body.tools).filter((tool) => !tool.defer_loading);
  const settings = Object.entries(body).filter(([field]) => !NOT_SETTINGS.has(field));
  const history = HISTORY_FIELDS.flatMap((field) => asObjects(body[field]));
  return [{ tools }, Object.fromEntries(settings), ...history.flatMap(blocksOf)].map((each) => JSON.stringify(each));
}

function blocksOf({ content, parts, ...message }: JsonObject): JsonObject[] {
  const blocks = typeof content === "string" ? [{ type: "text", text: content }] : asArray(content ?? parts);
  return [message, ...blocks.map(asObject)];
}

/** The blocks of an earlier request from the first one that a later request does not repeat. */
export function lostBlocks(earlier: RecordedRequest, later: RecordedRequest): string[] {
  const [before, after] = [cachedBlocks(earlier), cachedBlocks(later)];
  const change = before.findIndex((block, at) => block !== after[at]);
  return change < 0 ? [] : before.slice(change);
}

/** For each request that does not begin with the whole of the one before: its index, and the first block that changed. */
export function breaksIn(requests: readonly RecordedRequest[]): [number, string][] {
  return requests.flatMap((request, at): [number, string][] => {
    const [lost] = lostBlocks(requests[at - 1] ?? request, request);
    return lost ? [[at, lost]] : [];
  });
}
