import { ERRORS, type ErrorCode } from "./error-catalogue";
import { oneLine } from "./one-line";

export interface FailureFacts {
  /** Who failed: a provider's id. Default: Dragoman. */
  who?: string | undefined;
  /** Ends the message, to say where to see more. */
  reference?: string | undefined;
  /** What to do, where that is known better than the code says. */
  fix?: string | undefined;
  /** The HTTP status that the provider answered with. */
  status?: number | undefined;
  /** How long the provider asked us to wait. */
  retryAfterMs?: number | undefined;
  /** When the limit that was hit is lifted, in Unix milliseconds. */
  resetsAt?: number | undefined;
  /** The account is a subscription, which has no balance to top up. */
  isPlan?: boolean | undefined;
  /** The request field that the provider blamed. */
  param?: string | undefined;
  /** Asking again is known to be useless, whatever the code's default. */
  isFinal?: boolean | undefined;
  /** The error behind an `internal_error`, with its stack. */
  cause?: unknown;
}

const LONGEST_DETAIL = 600;
const MINUTE_MS = 60_000;

/** Every failure, from a stage to the user. Its message is one sentence: who, what, and the fix. */
export class Failure extends Error {
  readonly status: number;

  /** `detail` is untrusted text of any length. */
  constructor(
    readonly code: ErrorCode,
    readonly detail: string = "",
    readonly facts: FailureFacts = {},
  ) {
    super(describe(code, detail, facts), facts.cause === undefined ? undefined : { cause: facts.cause });
    this.status = ERRORS[code].status;
  }

  /** Whether the message leaves out some of `detail`. */
  get isShortened(): boolean {
    return oneLine(this.detail, LONGEST_DETAIL) !== oneLine(this.detail, this.detail.length);
  }

  /** A copy with some of it changed. */
  with({
    code = this.code,
    detail = this.detail,
    ...facts
  }: FailureFacts & { code?: ErrorCode; detail?: string }): Failure {
    return new Failure(code, detail, { ...this.facts, ...facts });
  }
}

/** Whether asking again after a wait may help. */
export function isPassing({ code, facts: { retryAfterMs = Infinity, resetsAt } }: Failure): boolean {
  const { isPassing = false, mayPass = false } = ERRORS[code];
  return isPassing || (mayPass && retryAfterMs <= MINUTE_MS && resetsAt === undefined);
}

function describe(code: ErrorCode, detail: string, facts: FailureFacts): string {
  const { who = "Dragoman", reference } = facts;
  const { cause } = ERRORS[code];
  const said = oneLine(detail, LONGEST_DETAIL);
  const what = said ? `${cause} (${said})` : cause;
  const sentence = `${oneLine(who, 100)} ${what}; ${facts.fix ?? fixFor(code, facts)}. [${code}]`;
  return reference ? `${sentence} ${reference}` : sentence;
}

function fixFor(code: ErrorCode, { resetsAt, isPlan }: FailureFacts): string {
  const { fix } = ERRORS[code];
  if (code !== "out_of_quota" && code !== "rate_limited") return fix;
  if (resetsAt) return `wait until its limit resets, ${localTime(resetsAt)}, or pick another model`;
  return isPlan && code === "out_of_quota" ? "wait for the plan's limit to reset or pick another model" : fix;
}

/** Rounded up to the minute. It names the zone, because a team's proxy may be in another than its user. */
export function localTime(time: number): string {
  const format = (options: Intl.DateTimeFormatOptions): string =>
    new Intl.DateTimeFormat("en-US", options).format(Math.ceil(time / MINUTE_MS) * MINUTE_MS);
  const clock = format({ hour: "2-digit", minute: "2-digit", hourCycle: "h23", timeZoneName: "short" });
  return `on ${format({ month: "short", day: "numeric" })} at ${clock}`;
}
