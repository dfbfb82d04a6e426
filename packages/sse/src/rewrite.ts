import { formatEvent } from "./format-event";
import { createEventReader, type ReaderOptions, type ServerEvent } from "./read-events";
import type { Stage } from "./stage";

export interface Rewriter {
  /** All that one chunk produced, as one string, so that it costs one write. */
  push(bytes: Uint8Array): string;
  end(): string;
}

/**
 * Bytes in, rewritten event stream out.
 *
 * @example
 * const rewriter = createRewriter((next) => ({
 *   push: (event) => next.push({ ...event, data: event.data.toUpperCase() }),
 *   end: () => next.end(),
 * }));
 * for await (const chunk of upstream) response.write(rewriter.push(chunk));
 * response.end(rewriter.end());
 */
export function createRewriter(stage: Stage<ServerEvent>, options?: ReaderOptions): Rewriter {
  const output: string[] = [];
  const reader = createEventReader(stage({ push: (event) => output.push(formatEvent(event)), end() {} }), options);
  return {
    push(bytes) {
      reader.push(bytes);
      return output.splice(0).join("");
    },
    end() {
      reader.end();
      return output.splice(0).join("");
    },
  };
}
