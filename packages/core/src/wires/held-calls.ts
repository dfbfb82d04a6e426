import { stringifyExact } from "../json/exact";
import type { ModelCall } from "../turn/events";
import { FaultError } from "../turn/failure";
import { LIMITS } from "../turn/limits";

/** Starts and grows the calls of one reply, within the limits. */
export class HeldCalls {
  readonly all: ModelCall[] = [];
  private characters = 0;

  start(fields: Partial<ModelCall> = {}): ModelCall {
    if (this.all.length >= LIMITS.callsPerReply) {
      throw new FaultError("reply_too_large", `more than ${LIMITS.callsPerReply} tool calls`);
    }
    const call = { id: "", name: "", ...fields, arguments: "" };
    this.all.push(call);
    return call;
  }

  /** Some hosts send arguments as an object. */
  append(call: ModelCall, fragment: unknown): void {
    const text = typeof fragment === "string" ? fragment : fragment == null ? "" : stringifyExact(fragment);
    call.arguments += text;
    this.characters += text.length;
    if (call.arguments.length > LIMITS.callCharacters || this.characters > LIMITS.replyCharacters) {
      throw new FaultError("reply_too_large", `tool call arguments of more than ${LIMITS.callCharacters} characters`);
    }
  }

  /** The provider's final text for a call, in place of its fragments. */
  replace(call: ModelCall, text: unknown): void {
    this.characters -= call.arguments.length;
    call.arguments = "";
    this.append(call, text);
  }
}
