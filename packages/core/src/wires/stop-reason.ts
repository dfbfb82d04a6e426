import type { ErrorCode } from "../model/error-catalogue";
import type { FinishReason } from "../model/events";
import { Failure } from "../model/failure";
import { oneLine } from "../model/one-line";
import type { ReplyNotes } from "./reply-notes";

type Meaning = "whole" | "call" | "cut" | ErrorCode;

/** One table for all wires, because gateways pass on their backend's reasons. The first row that fits wins. */
const MEANINGS: readonly [RegExp, Meaning][] = [
  [
    /^(?:stop(?:ped|_sequence|_word)?|end(?:_turn|_of_turn)?|eos(?:_token)?|completed?|finish(?:ed)?|done|normal)$/i,
    "whole",
  ],
  [/^(?:tool|function)[_-]?(?:calls?|use)$/i, "call"],
  [/context.?(?:window|length)/i, "context_overflow"],
  [/length$|max.?(?:\w+_)?tokens|token.?limit|^limit$|truncat/i, "cut"],
  [/^schema_enforcement_failed$/i, "off_schema"],
  [/signature/i, "provider_refused_request"],
  [
    /safety|filter|refus|sensitive|recitation|block|prohibited|spii|language|guardrail|moderat|policy/i,
    "model_refused",
  ],
  [/tool|function|(?<![a-z])call/i, "malformed_call"],
  [/overload|unavailable|capacity|resource|busy/i, "overloaded"],
  [/rate.?limit/i, "rate_limited"],
  [
    /error|fail|abort|cancel|time.{0,2}out|interrupt|internal|disconnect|crash|malformed|continuation/i,
    "provider_error",
  ],
];

export function meaningOf(reason: string): Meaning | undefined {
  const short = reason.slice(0, 100);
  return MEANINGS.find(([pattern]) => pattern.test(short))?.[1];
}

export interface Stop {
  reason: string;
  /** The provider's words about it. They may quote the model, so they are shown and never judged. */
  explanation?: string;
  hasText: boolean;
  hasCalls: boolean;
}

export interface Finish {
  reason: FinishReason;
  promisedCall?: boolean;
}

/** How a reply ended. Throws a `Failure` if the stop reason stands for one. */
export function judgeStop({ reason, explanation, hasText, hasCalls }: Stop, notes?: ReplyNotes): Finish {
  const meaning = meaningOf(reason);
  if (meaning === "whole") return { reason: "stop" };
  if (meaning === "call") return { reason: "stop", promisedCall: true };
  if (meaning === "cut") return { reason: "length" };
  if (meaning === undefined && hasText && !hasCalls) {
    // Nothing says that the answer is bad, and asking again would end the same way.
    notes?.repaired(`The unknown stop reason "${oneLine(reason, 60)}" was taken for the end of the answer.`);
    return { reason: "stop" };
  }
  const detail = `it stopped with "${reason}"`;
  // Only a reason that we know can tell whole calls from cut ones.
  const unknown = hasCalls ? "provider_error" : "model_refused";
  throw new Failure(meaning ?? unknown, explanation ? `${detail}: ${explanation}` : detail);
}
