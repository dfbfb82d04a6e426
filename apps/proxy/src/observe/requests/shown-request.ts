import { asObject, asObjects, asString, classifyHttpError, type JsonObject, parseJson } from "@dragoman/core/internal";
import { decisiveExchange } from "../traces/kept-requests";
import type { Attempt, Trace } from "../traces/trace";
import type { Bodies } from "../traces/trace-store";
import { findBlamed, type Refusal } from "./blame";

const LONGEST_REFUSAL = 20_000;

export interface ShownRequest {
  path: string;
  body: JsonObject;
  /** The piece of `body` that the provider's error points to. */
  blamed: string | undefined;
}

/** The request to the provider that a turn's outcome is about. Nothing if none was sent, or it was not kept. */
export function shownRequest(trace: Trace, { exchanges }: Bodies): ShownRequest | undefined {
  const exchange = decisiveExchange(trace, exchanges);
  if (!exchange?.sent) return undefined;
  const body = asObject(parseJson(String(exchange.sent)));
  const refusal = refusalOf(trace, exchange.attempt, exchange.reply.bytes);
  return { path: exchange.path, body, blamed: refusal && findBlamed(refusal, body) };
}

/** What the provider said in an attempt, if it refused that request. */
function refusalOf({ error }: Trace, attempt: Attempt, reply: Buffer): Refusal | undefined {
  const { status = 0, failure = error } = attempt;
  if (!error || failure?.code !== "provider_refused_request") return undefined;
  if (status < 400) return { words: failure.message };
  const { detail, facts } = classifyHttpError(status, String(reply), new Map(), Date.now());
  return { words: detail.slice(0, LONGEST_REFUSAL), param: facts.param || fieldInDetails(String(reply)) };
}

/** Google's errors name the field in their details, and gateways pass those on. */
function fieldInDetails(reply: string): string | undefined {
  const body = asObject([parseJson(reply)].flat()[0]);
  const details = asObjects([asObject(body.error).details ?? body.details].flat());
  const complaints = details.flatMap((detail) => [detail, ...asObjects(detail.fieldViolations)]);
  return complaints.map(({ field }) => asString(field)).find(Boolean);
}
