import { ERRORS, type ErrorCode } from "./error-catalogue";

/** What went wrong, before it is put into words. `detail` is untrusted text of any length. */
export interface Fault {
  code: ErrorCode;
  detail: string;
  retryAfterMs?: number | undefined;
  /** The request field that the provider blamed. */
  param?: string;
  /** Asking again is known to be useless, whatever the code's default. */
  isFinal?: boolean;
}

const LONGEST_DETAIL = 600;

/** A fault as one sentence for the user: who, what, and the fix. */
export class Failure extends Error {
  readonly code: ErrorCode;
  readonly status: number;

  /** `reference` says where to see more. */
  constructor(code: ErrorCode, detail = "", who = "Dragoman", reference = "") {
    const { cause, fix, status } = ERRORS[code];
    const said = oneLine(detail, LONGEST_DETAIL);
    super(`${oneLine(who, 100)} ${cause}${said && ` (${said})`}; ${fix}. [${code}]${reference && ` ${reference}`}`);
    this.code = code;
    this.status = status;
  }
}

/** Ends the attempt from inside a stage. Whoever runs the turn decides whether to try again. */
export class FaultError extends Error {
  readonly fault: Fault;

  constructor(code: ErrorCode, detail = "") {
    super(`${code}: ${detail}`);
    this.fault = { code, detail };
  }
}

/** Text that is safe on a terminal line: no control or direction characters, and no longer than `longest`. */
export function oneLine(text: string, longest: number): string {
  const clean = text
    .slice(0, longest * 8)
    .replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, " ")
    .trim();
  return (clean.length > longest ? `${clean.slice(0, longest - 1)}…` : clean).toWellFormed();
}
