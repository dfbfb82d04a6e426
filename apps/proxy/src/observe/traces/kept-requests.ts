import { slugOf } from "@dragoman/core/model";
import type { Attempt, Trace } from "./trace";
import type { Exchange } from "./trace-store";

/** These add to the prompt what the thread's next request will not have. */
const ADDS_TO_PROMPT: readonly Attempt["remedy"][] = ["nudge", "follow-up", "continuation"];

/** The one that a turn's outcome is about. If the last model refuses every form, the user is shown its first words. */
export function decisiveExchange({ error }: Trace, exchanges: readonly Exchange[]): Exchange | undefined {
  return (error?.code === "provider_refused_request" && firstRefusal(exchanges)) || exchanges.at(-1);
}

/** The first that a model read, which is the thread's prompt with no words of Dragoman's after it. */
export function promptExchange(exchanges: readonly Exchange[], model: string): Exchange | undefined {
  const own = exchanges.filter(({ attempt }) => slugOf(attempt) === model);
  return own.find(({ attempt }, at) => attempt.usage || ADDS_TO_PROMPT.includes(own[at + 1]?.attempt.remedy));
}

/** Lets go of what was sent, except what the outcome is about, or may yet be, and what explains a cache miss. */
export function forgetOtherRequests(trace: Trace, exchanges: readonly Exchange[]): void {
  const last = exchanges.at(-1);
  if (!last) return;
  const kept = [decisiveExchange(trace, exchanges), promptExchange(exchanges, slugOf(last.attempt))];
  if (trace.outcome === "running") kept.push(firstRefusal(exchanges));
  for (const exchange of exchanges) if (!kept.includes(exchange)) exchange.sent = undefined;
}

/** Of the last model. */
function firstRefusal(exchanges: readonly Exchange[]): Exchange | undefined {
  const last = exchanges.at(-1);
  return last && exchanges.find(({ attempt }) => slugOf(attempt) === slugOf(last.attempt) && isRefused(attempt));
}

function isRefused({ status = 0 }: Attempt): boolean {
  return status >= 400 && status < 500 && status !== 429;
}
