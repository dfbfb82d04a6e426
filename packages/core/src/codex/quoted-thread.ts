import { withoutQuotedNotices } from "../history/notices";
import { asObjects, type JsonObject } from "../json/values";
import { FILE_TOOLS } from "../tools/shapes";
import { withReadableScripts } from "../tools/stored-call";
import type { CodexRequest } from "./read-request";

const PROGRAMS = FILE_TOOLS.map(({ program }) => program);

/** A reviewer, a recap and a memory get the thread as one text, with our scripts and notices in it. */
export function withReadableQuotes(request: CodexRequest): CodexRequest {
  if (request.role === undefined && request.threadSource !== "system") return request;
  const readable = (part: JsonObject): JsonObject => {
    if (typeof part.text !== "string") return part;
    const text = withoutQuotedNotices(part.text, request.role === "review");
    return { ...part, text: withReadableScripts(text, PROGRAMS) };
  };
  const input = request.input.map((item) =>
    item.role === "user" && Array.isArray(item.content)
      ? { ...item, content: asObjects(item.content).map(readable) }
      : item,
  );
  return { ...request, input };
}
