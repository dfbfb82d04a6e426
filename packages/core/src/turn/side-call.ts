import { chain } from "@dragoman/sse";
import { dropBlankText } from "../guards/text/blank-text";
import { thinkTags } from "../guards/text/think-tags";
import { type AskModel, type Middleware, wrap } from "../model/ask";
import { IGNORE_NOTES } from "../model/notes";
import { HostMemory } from "../recovery/host-memory";
import type { Recovery } from "../recovery/recovery";
import { retry } from "../recovery/retry";
import { askWire } from "../wires/translate";
import type { Transport } from "../wires/transport";

export interface SideCallHost extends Transport {
  sleep(milliseconds: number): Promise<void>;
  /** As on a `TurnHost`. */
  renewKey?: Recovery["renewKey"];
}

/** A turn is waiting for the answer. */
const MOST_ATTEMPTS = 3;

const withoutThoughts: Middleware = (next) => (prompt, reply) => next(prompt, chain(thinkTags, dropBlankText)(reply));

/**
 * Asks a model for a job beside a turn, such as a search or an image's description. It is retried, and never asked in
 * plainer forms, which would leave out the very search or image that it is for.
 */
export function sideCall(host: SideCallHost): AskModel {
  let attempts = 0;
  const isCancelled = (): boolean => host.signal?.aborted === true;
  const recovery: Recovery = {
    memory: new HostMemory(),
    now: () => host.now(),
    sleep: (milliseconds) => host.sleep(milliseconds),
    note: host.note?.bind(host) ?? IGNORE_NOTES,
    isCancelled,
    renewKey: host.renewKey?.bind(host),
    attemptsLeft: () => (isCancelled() ? 0 : MOST_ATTEMPTS - attempts),
  };
  const count: Middleware = (next) => (prompt, reply) => {
    attempts++;
    return next(prompt, reply);
  };
  return wrap(askWire(host), retry(recovery), count, withoutThoughts);
}
