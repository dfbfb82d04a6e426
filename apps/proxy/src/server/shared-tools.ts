import type { CodexRequest } from "@dragoman/core";
import { LRUCache } from "lru-cache";

const LONGEST_LIST = 2 ** 20;
const MOST_THREADS = 1000;
/** A list counts once for each thread that has it, though threads mostly share one copy. */
const MOST_CHARACTERS = 16 * 2 ** 20;

/** What a thread's last request declared. */
interface Declared {
  /** The list, as JSON. */
  text: string;
  isLite: boolean;
  parallelCalls: unknown;
}

/**
 * One copy of each list of tools, for the requests that need it.
 *
 * A turn holds its tools until the reply has been judged, and they are most of what it holds. Turns that run at once
 * mostly have the same ones. And Codex empties the list when it asks for a summary, so that the largest request of a
 * thread would miss the provider's cache from its first token. To forget a list costs that miss and nothing else.
 */
export class SharedTools {
  private latest: { text: string; tools: unknown } | undefined;
  private readonly byThread = new LRUCache<string, Declared>({
    max: MOST_THREADS,
    maxSize: MOST_CHARACTERS,
    maxEntrySize: LONGEST_LIST,
    sizeCalculation: ({ text }) => text.length,
  });

  /** Gives the request with the shared copy of its tools, and remembers them for its thread. */
  share(request: CodexRequest, user?: string): CodexRequest {
    const { tools, isLite } = listOf(request);
    if (!Array.isArray(tools)) return request;
    const text = JSON.stringify(tools);
    const known = text === this.latest?.text ? this.latest : undefined;
    if (!known && text.length <= LONGEST_LIST) this.latest = { text, tools };
    if (request.threadId && !request.compaction) {
      const parallelCalls = request.body.parallel_tool_calls;
      this.byThread.set(keyOf(request, user), { text: known?.text ?? text, isLite, parallelCalls });
    }
    return known && !isLite ? { ...request, body: { ...request.body, tools: known.tools } } : request;
  }

  /** For a summary request that has no tools, its body with those of the thread's last request. */
  restore(request: CodexRequest, user?: string): Buffer | undefined {
    if (request.compaction !== "local") return undefined;
    const { tools, isLite } = listOf(request);
    const last = this.byThread.get(keyOf(request, user));
    if (!Array.isArray(tools) || tools.length > 0 || last?.isLite !== isLite || last.text === "[]") return undefined;
    const list: unknown = JSON.parse(last.text);
    const [opening, ...rest] = request.input;
    const restored = isLite ? { input: [{ ...opening, tools: list }, ...rest] } : { tools: list };
    return Buffer.from(JSON.stringify({ ...request.body, ...restored, parallel_tool_calls: last.parallelCalls }));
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
