import { stringifyExact } from "../json/exact";
import { LIMITS } from "../json/limits";
import { parseJson } from "../json/parse";
import type { ModelCall } from "../model/events";
import { Failure } from "../model/failure";

import type { ReplyNotes } from "./reply-notes";

/** Honest arguments never repeat this much of their own beginning. */
const CERTAIN_REPEAT = 256;
const REPEAT_NOTE = "A piece of a call's arguments repeated all that came before, so only what was new was kept.";

/** A call that is still arriving. Only a copy of it is ever emitted. */
export type GrowingCall = { -readonly [Key in keyof ModelCall]: ModelCall[Key] };

/** Starts and grows the calls of one reply, within the limits. */
export class HeldCalls {
  readonly all: GrowingCall[] = [];
  private characters = 0;
  /** A call's last fragment, if it began with all of the arguments so far. */
  private readonly repeats = new Map<GrowingCall, string>();

  constructor(private readonly notes: ReplyNotes) {}

  start(fields: Partial<GrowingCall> = {}): GrowingCall {
    if (this.all.length >= LIMITS.callsPerReply) {
      throw new Failure("reply_too_large", `more than ${LIMITS.callsPerReply} tool calls`);
    }
    const call = { id: "", name: "", ...fields, arguments: "" };
    this.all.push(call);
    return call;
  }

  /** Some hosts send arguments as an object, and some repeat all of them so far in each fragment. */
  append(call: GrowingCall, fragment: unknown): void {
    const text = typeof fragment === "string" ? fragment : fragment == null ? "" : stringifyExact(fragment);
    if (!text) return;
    const soFar = this.repeats.get(call) ?? call.arguments;
    if (!isRepeat(text, soFar)) this.repeats.delete(call);
    else if (soFar.length < CERTAIN_REPEAT) this.repeats.set(call, text);
    else {
      this.notes.repaired(REPEAT_NOTE);
      this.clear(call);
    }
    call.arguments += text;
    this.characters += text.length;
    if (call.arguments.length > LIMITS.callCharacters || this.characters > LIMITS.replyCharacters) {
      throw new Failure("reply_too_large", `tool call arguments of more than ${LIMITS.callCharacters} characters`);
    }
  }

  /** The provider's final text for a call, in place of its fragments. */
  replace(call: GrowingCall, text: unknown): void {
    this.clear(call);
    this.append(call, text);
  }

  /** A copy of the call as it stands. Fragments that are JSON when joined are honest, whatever they repeat. */
  read(call: GrowingCall): ModelCall {
    const repeat = this.repeats.get(call);
    if (repeat === undefined || parseJson(call.arguments) !== undefined) return { ...call };
    this.notes.repaired(REPEAT_NOTE);
    return { ...call, arguments: repeat };
  }

  /** Whether the arguments of every call are whole JSON. */
  areWhole(): boolean {
    return this.all.every((call) => !call.isCut && parseJson(this.read(call).arguments) !== undefined);
  }

  private clear(call: GrowingCall): void {
    this.characters -= call.arguments.length;
    call.arguments = "";
    this.repeats.delete(call);
  }
}

function isRepeat(fragment: string, soFar: string): boolean {
  if (!soFar || fragment.length < soFar.length || !fragment.startsWith("{")) return false;
  // An empty object holds the place of arguments that are yet to come.
  return soFar === "{}" || fragment.startsWith(soFar);
}
