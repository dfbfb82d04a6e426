import { asObject, type JsonObject } from "../json/values";
import { Failure } from "../model/failure";

/** A queue or a long thought is covered by keep-alives, so they may go on for longer than silence may. */
const STALLS_OF_KEEP_ALIVES = 4;
const KEEP_ALIVE_TYPE = /^(?:ping|keep.?alive|heartbeat|response\.(?:in_progress|queued))$/i;

/** Fails a reply that stays open but says nothing. It needs no timer, because each keep-alive brings a check. */
export class KeepAliveDeadline {
  private readonly limitSeconds: number;
  private progressAt: number;
  private hasProgressed = false;
  private lastData: string | undefined;

  constructor(
    stallSeconds: number,
    private readonly now: () => number,
  ) {
    this.limitSeconds = stallSeconds * STALLS_OF_KEEP_ALIVES;
    this.progressAt = now();
  }

  /** A keep-alive of an unknown form shows itself by being the same each time. */
  see(payload: JsonObject, data: string | undefined): void {
    this.hasProgressed ||= (data === undefined || data !== this.lastData) && !isKeepAlive(payload);
    this.lastData = data;
  }

  /** To be called after each chunk. */
  check(): void {
    if (this.hasProgressed) this.progressAt = this.now();
    else if (this.limitSeconds > 0 && this.now() - this.progressAt > this.limitSeconds * 1000) {
      throw new Failure("stalled", `only keep-alives came for ${this.limitSeconds} s`);
    }
    this.hasProgressed = false;
  }
}

function isKeepAlive({ type, choices }: JsonObject): boolean {
  if (typeof type === "string") return KEEP_ALIVE_TYPE.test(type);
  return Array.isArray(choices) && !choices.some(saysSomething);
}

function saysSomething(choice: unknown): boolean {
  const { delta, message } = asObject(choice);
  const fields = asObject(delta ?? message);
  for (const field in fields) if (field !== "role" && fields[field]) return true;
  return false;
}
