import type { CodexRequest } from "@dragoman/core";
import { LRUCache } from "lru-cache";

const LONGEST_LIST = 2 ** 20;
const MOST_THREADS = 1000;
/** A list counts once for each thread that has it, though threads mostly share one copy. */
const MOST_CHARACTERS = 16 * 2 ** 20;

/** The tools of one request of a thread. It holds nothing else of the request. */
export interface Declared {
  key: string;
  tools: unknown[];
  isLite: boolean;
  parallelCalls: unknown;
}

type Packed = Pick<Declared, "isLite" | "parallelCalls"> & { text: string };

/**
 * The tools of each thread's last request. Codex empties the list when it asks for a summary, so that the largest
 * request of a thread would miss the provider's cache from its first token. To forget a list costs that miss and
 * nothing else.
 */
export class LastTools {
  /** Those of turns that are under way, and hold them anyway. */
  private readonly unpacked = new Map<string, Declared>();
  private latestText = "";
  private readonly byThread = new LRUCache<string, Packed>({
    max: MOST_THREADS,
    maxSize: MOST_CHARACTERS,
    maxEntrySize: LONGEST_LIST,
    sizeCalculation: ({ text }) => text.length,
  });

  /** Notes the tools of a thread's own request. What it gives must go to `pack` when the turn is over. */
  remember(request: CodexRequest, user?: string): Declared | undefined {
    const { tools, isLite } = listOf(request);
    if (!request.threadId || request.compaction || !Array.isArray(tools)) return undefined;
    const declared = { key: keyOf(request, user), tools, isLite, parallelCalls: request.body.parallel_tool_calls };
    this.unpacked.set(declared.key, declared);
    return declared;
  }

  /** Keeps the list as JSON, which is far smaller. It is a step of its own so that no first token waits for it. */
  pack(declared: Declared): void {
    const { key, tools, isLite, parallelCalls } = declared;
    const hasLaterRequest = this.unpacked.get(key) !== declared;
    if (hasLaterRequest) return;
    this.unpacked.delete(key);
    const text = JSON.stringify(tools);
    const copy = text === this.latestText ? this.latestText : text;
    if (copy.length <= LONGEST_LIST) this.latestText = copy;
    this.byThread.set(key, { text: copy, isLite, parallelCalls });
  }

  /** For a summary request that has no tools, its body with those of the thread's last request. */
  restore(request: CodexRequest, user?: string): Buffer | undefined {
    if (request.compaction !== "local") return undefined;
    const { tools, isLite } = listOf(request);
    const key = keyOf(request, user);
    const open = this.unpacked.get(key);
    if (open) this.pack(open);
    const last = this.byThread.get(key);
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
