import { asObjects, asString, type JsonObject } from "../json/values";
import type { CodexRequest } from "./read-request";

const SUMMARY_MARK = "========= MEMORY_SUMMARY BEGINS =========";

/** The request's body without Codex's merged memories and its pointers to them, or nothing if it has none. */
export function withoutMemories({ body, input }: CodexRequest): JsonObject | undefined {
  const isSummary = ({ text }: JsonObject): boolean => asString(text).includes(SUMMARY_MARK);
  const holdsSummary = (item: JsonObject): boolean =>
    item.role === "developer" && asObjects(item.content).some(isSummary);
  if (!input.some(holdsSummary)) return undefined;
  const rest = input.flatMap((item) => {
    if (!holdsSummary(item)) return [item];
    const content = asObjects(item.content).filter((part) => !isSummary(part));
    return content.length > 0 ? [{ ...item, content }] : [];
  });
  return { ...body, input: rest };
}
