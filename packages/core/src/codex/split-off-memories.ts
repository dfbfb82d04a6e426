import { asObjects, asString, type JsonObject } from "../json/values";
import type { CodexRequest } from "./read-request";

const SUMMARY_MARK = "========= MEMORY_SUMMARY BEGINS =========";

/** Codex's merged memories with its pointers to them, and the rest of the request's body. Nothing if it has none. */
export function splitOffMemories({ body, input }: CodexRequest): { memories: string; rest: JsonObject } | undefined {
  const isSummary = ({ text }: JsonObject): boolean => asString(text).includes(SUMMARY_MARK);
  const holdsSummary = (item: JsonObject): boolean =>
    item.role === "developer" && asObjects(item.content).some(isSummary);
  const summaries = input.filter(holdsSummary).flatMap(({ content }) => asObjects(content).filter(isSummary));
  if (summaries.length === 0) return undefined;
  const rest = input.flatMap((item) => {
    if (!holdsSummary(item)) return [item];
    const content = asObjects(item.content).filter((part) => !isSummary(part));
    return content.length > 0 ? [{ ...item, content }] : [];
  });
  return { memories: summaries.map(({ text }) => text).join("\n"), rest: { ...body, input: rest } };
}
