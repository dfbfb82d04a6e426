import type { CodexRequest } from "@dragoman/core";
import { LRUCache } from "lru-cache";
import type { ChangedBody } from "./changed-body";

const LONGEST_LIST = 2 ** 20;
const MOST_THREADS = 1000;
const MOST_CHARACTERS = 16 * 2 ** 20;
const RESTORED =
  "Codex sent this summary request without tools. Put back the thread's, so that the provider's cache holds.";

interface KeptTools {
  /** As JSON, which takes far less memory. */
  text: string;
  isLite: boolean;
  parallelCalls: unknown;
}

/**
 * The tools of each thread's last request. Codex empties the list when it asks for a summary, so that the largest
 * request of a thread would miss the provider's cache from its first token. To forget a list costs that miss and
 * nothing else.
 */
export class LastTools {
  private readonly byThread = new LRUCache<string, KeptTools>({
    max: MOST_THREADS,
    maxSize: MOST_CHARACTERS,
    maxEntrySize: LONGEST_LIST,
    sizeCalculation: ({ text }) => text.length,
  });

  /** Notes the tools of a thread's own request. */
  remember(request: CodexRequest, user?: string): void {
    const { tools, isLite } = listOf(request);
    if (!request.threadId || request.compaction || !Array.isArray(tools)) return;
    const parallelCalls = request.body.parallel_tool_calls;
    this.byThread.set(keyOf(request, user), { text: JSON.stringify(tools), isLite, parallelCalls });
  }

  /** For a summary request that has no tools, its body with those of the thread's last request. */
  restore(request: CodexRequest, user?: string): ChangedBody | undefined {
    if (request.compaction !== "local") return undefined;
    const { tools, isLite } = listOf(request);
    const last = this.byThread.get(keyOf(request, user));
    if (!Array.isArray(tools) || tools.length > 0 || last?.isLite !== isLite || last.text === "[]") return undefined;
    const list: unknown = JSON.parse(last.text);
    const [opening, ...rest] = request.input;
    const restored = isLite ? { input: [{ ...opening, tools: list }, ...rest] } : { tools: list };
    const body = { ...request.body, ...restored, parallel_tool_calls: last.parallelCalls };
    return { body, note: { kind: "history", topic: "tools", message: RESTORED } };
  }
}

/** Under Lite, the list opens the history. */
function listOf({ body, input: [opening] }: CodexRequest): { tools: unknown; isLite: boolean } {
  const isLite = !Array.isArray(body.tools) && opening?.type === "additional_tools";
  return { tools: isLite ? opening.tools : body.tools, isLite };
}

/** A cache belongs to one model. The client chooses the names, so their length is capped too. */
function keyOf({ threadId = "", model }: CodexRequest, user = ""): string {
  return JSON.stringify([user, threadId.slice(0, 200), model.slice(0, 200)]);
}
