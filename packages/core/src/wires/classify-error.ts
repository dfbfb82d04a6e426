import { parseJson } from "../json/parse";
import { asObject, asString, type JsonObject } from "../json/values";
import type { ErrorCode } from "../model/error-catalogue";
import { Failure } from "../model/failure";
import { DAILY_CODE, IN_FLIGHT_CODE, KNOWN_CODES, RATE_LIMIT_CODE, STATUS_OF_CODE } from "../providers/error-codes";
import { WORDINGS } from "../providers/error-wordings";
import { OwnWords } from "./own-words";
import { type ErrorReport, readError } from "./read-error";
import { type HeaderReader, readResetDate, readResetHeaders, readRetryAfter, readWaitInBody } from "./retry-after";

/** What is known of an error besides its body. */
export interface ErrorContext {
  /** The HTTP error status and its headers. An error that came after a 200 has neither. */
  status?: number;
  headers?: HeaderReader;
  now: number;
  /** Gives the request's JSON, to tell the provider's own words from an echo. */
  readSent?: (() => string) | undefined;
}

interface Evidence extends ErrorReport {
  /** The HTTP error status, else the one that the body stands for, else zero. */
  status: number;
  words: OwnWords;
  /** How long until the limit that was hit is lifted, if that is said. */
  resetMs: number | undefined;
}

const NO_HEADERS: HeaderReader = new Map<string, string>();
const MINUTE_MS = 60_000;
/** A limit that lasts this long is a quota: nobody waits for it in the middle of a turn. */
const LONG_LIMIT_MS = 30 * MINUTE_MS;
const YEAR_MS = 366 * 24 * 60 * MINUTE_MS;

/** An HTTP error. The wires' error bodies are alike enough for one reader. */
export function classifyHttpError(
  status: number,
  text: string,
  headers: HeaderReader,
  now: number,
  readSent?: () => string,
): Failure {
  const parsed = parseJson(text);
  const body = typeof parsed === "object" ? asObject([parsed].flat()[0]) : { message: asString(parsed) || text };
  const failure = classifyError(body, { status, headers, now, readSent });
  const destination = asString(headers.get("location")).split("?")[0];
  return failure.with({
    detail: failure.code === "redirected" ? `to ${destination}` : failure.detail || `HTTP ${status}`,
    isFinal: headers.get("x-should-retry") === "false",
  });
}

export function classifyError(payload: JsonObject, context: ErrorContext): Failure {
  const { headers = NO_HEADERS, now } = context;
  const report = readError(payload);
  const words = new OwnWords(report.message, context.readSent);
  const statedWait = readWaitInBody(report.parts, words, now);
  const date = statedWait === undefined ? readResetDate(words, now) : undefined;
  const waitInBody = statedWait ?? date?.waitMs;
  const retryAfterMs = readRetryAfter(headers, now) ?? waitInBody;
  const resetMs = retryAfterMs === undefined ? readResetHeaders(headers, now) : Math.max(retryAfterMs, waitInBody ?? 0);
  // Some gateways wrap their backend's status in a 200, as the first word of the message.
  const status = context.status ?? statusOf([...(/^4\d\d(?= [A-Z])/.exec(report.message) ?? []), ...report.codes]);
  const evidence = { ...report, status, words, resetMs };
  const code = judgeByCode(evidence, context.status) ?? judgeByWords(evidence) ?? judgeByStatus(evidence);
  // Some hosts send their limits' headers with every reply, so a short wait there says nothing of a spent balance.
  const isTold =
    resetMs !== undefined &&
    resetMs > (status === 429 || retryAfterMs ? MINUTE_MS : LONG_LIMIT_MS) &&
    resetMs < YEAR_MS;
  const resetsAt = isTold && date?.isExact !== false ? now + resetMs : undefined;
  return new Failure(code, report.message, {
    param: report.param,
    retryAfterMs: usefulWait(retryAfterMs, report),
    resetsAt,
  });
}

function usefulWait(namedMs: number | undefined, { codes }: ErrorReport): number | undefined {
  if (namedMs === undefined) return undefined;
  // OpenRouter names two minutes, which is more than a turn waits at a time, and has room as soon as a request ends.
  if (codes.some((code) => IN_FLIGHT_CODE.test(code))) return Math.min(namedMs, MINUTE_MS);
  return namedMs <= MINUTE_MS && codes.some((code) => DAILY_CODE.test(code)) ? undefined : namedMs;
}

function statusOf(codes: readonly string[]): number {
  const stated = codes.find((code) => /^[45]\d\d$/.test(code));
  return Number(stated ?? STATUS_OF_CODE.find(([pattern]) => codes.some((code) => pattern.test(code)))?.[1] ?? 0);
}

function judgeByCode({ status, codes, words, parts }: Evidence, httpStatus: number | undefined): ErrorCode | undefined {
  if (status >= 300 && status < 400) return "redirected";
  if (codes.some((code) => IN_FLIGHT_CODE.test(code))) return "rate_limited";
  if (status === 402) return "out_of_quota";
  if (words.says(WORDINGS.throttleAsQuota)) return "rate_limited";
  const known = KNOWN_CODES.find(
    (row) => (!row.status || !httpStatus || row.status === httpStatus) && codes.some((code) => row.code.test(code)),
  );
  if (known?.means === "context_overflow" && status !== 413 && isCurable(words)) return "provider_refused_request";
  return known?.means ?? (parts.some((part) => part.failed_generation) ? "malformed_call" : undefined);
}

function judgeByWords(evidence: Evidence): ErrorCode | undefined {
  const { status, words } = evidence;
  if (words.says(WORDINGS.unparsedCall) && !words.says(WORDINGS.placeInRequest)) return "malformed_call";
  if (words.says(WORDINGS.contextBusy)) return "context_busy";
  if (status === 503 && words.says(WORDINGS.loading)) return "model_loading";
  const lasting = judgeLasting(evidence);
  if (lasting) return lasting;
  // A limit of tokens per minute is often worded like an overflow, so it is judged first.
  if (isRateLimit(evidence)) return isLongLimit(evidence) || neverFits(words) ? "out_of_quota" : "rate_limited";
  if (status === 413) return "context_overflow";
  if (words.says(WORDINGS.contentRefused)) return "model_refused";
  if (isCurable(words)) return "provider_refused_request";
  if (words.says(WORDINGS.overflow)) return "context_overflow";
  if (status < 500 && words.says(WORDINGS.limitReached) && isLongLimit(evidence)) return "out_of_quota";
  return words.says(WORDINGS.badKey) ? "bad_key" : undefined;
}

/** What neither a wait nor another form of the request would get past. */
function judgeLasting(evidence: Evidence): ErrorCode | undefined {
  const { status, words } = evidence;
  if (words.says(WORDINGS.noMoney)) return "out_of_quota";
  if (words.says(WORDINGS.noTools)) return "no_tool_support";
  const isRefusal = status >= 400 && status < 500 && !isRateLimit(evidence);
  const isSpent = words.says(WORDINGS.usedUp) || (isRefusal && words.says(WORDINGS.quotaReached));
  if (isSpent && !words.says(WORDINGS.shortWindow)) return "out_of_quota";
  if (status < 500 && words.says(WORDINGS.accountBarred) && !words.says(WORDINGS.partOrPassing)) return "forbidden";
  return (status === 400 || status === 422) && words.says(WORDINGS.noModel) ? "not_found" : undefined;
}

function judgeByStatus({ status, codes, words }: Evidence): ErrorCode {
  const implied = statusOf(codes);
  if (status === 401 || codes.includes("authentication_error")) return "bad_key";
  if (status === 403) return "forbidden";
  if (status === 404 || status === 405) return "not_found";
  if (status === 503 || status === 529) return "overloaded";
  if (status === 0 || status >= 500) {
    return implied === 503 || words.says(WORDINGS.overloaded) ? "overloaded" : "provider_error";
  }
  return status === 408 || status === 409 ? "provider_error" : "provider_refused_request";
}

/** It is the images or the output cap that are too large, and a plainer request gets past that. */
function isCurable(words: OwnWords): boolean {
  return words.says(WORDINGS.images) || words.says(WORDINGS.capTooLarge);
}

function isRateLimit({ status, codes, words }: Evidence): boolean {
  if (status === 429 || codes.some((code) => RATE_LIMIT_CODE.test(code))) return true;
  return (status === 0 || status === 403) && words.says(WORDINGS.rateLimit);
}

function isLongLimit({ status, resetMs, words, codes }: Evidence): boolean {
  // Some hosts send their limits' headers with every reply.
  if (resetMs !== undefined && resetMs >= LONG_LIMIT_MS) return status !== 400 || words.says(WORDINGS.longWindow);
  // A window that slides has room again soon, however long it is.
  if (resetMs !== undefined && resetMs <= MINUTE_MS) return false;
  if (words.says(WORDINGS.shortWindow)) return false;
  return words.says(WORDINGS.longWindow) || codes.join(" ").replaceAll("_", " ").search(WORDINGS.longWindow) >= 0;
}

/** The request alone is more than the account may send in a minute, so waiting cannot help. */
function neverFits(words: OwnWords): boolean {
  const [, limit, requested] = words.find(/Limit:? (\d+), Requested:? (\d+)/gi) ?? [];
  return Number(requested) > Number(limit);
}
