import { ERRORS, type ErrorCode } from "./error-catalogue";
import { oneLine } from "./one-line";

export interface FailureFacts {
  /** Who failed: a provider's id. Default: Dragoman. */
  who?: string | undefined;
  /** Ends the message, to say where to see more. */
  reference?: string | undefined;
  /** The HTTP status that the provider answered with. */
  status?: number | undefined;
  /** How long the provider asked us to wait. */
  retryAfterMs?: number | undefined;
  /** The request field that the provider blamed. */
  param?: string | undefined;
  /** Asking again is known to be useless, whatever the code's default. */
  isFinal?: boolean | undefined;
  /** The error behind an `internal_error`, with its stack. */
  cause?: unknown;
}

const LONGEST_DETAIL = 600;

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

function describe(code: ErrorCode, detail: string, { who = "Dragoman", reference }: FailureFacts): string {
  const { cause, fix } = ERRORS[code];
  const said = oneLine(detail, LONGEST_DETAIL);
  const what = said ? `${cause} (${said})` : cause;
  const sentence = `${oneLine(who, 100)} ${what}; ${fix}. [${code}]`;
  return reference ? `${sentence} ${reference}` : sentence;
}
