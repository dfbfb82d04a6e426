import { parseJson } from "../../json/parse";
import { asObject, asString, isObject, type JsonObject } from "../../json/values";
import type { ModelCall } from "../../model/events";
import { type GrowingCall, HeldCalls } from "../held-calls";
import type { ReplyNotes } from "../reply-notes";

/** Puts `tool_calls` fragments together. Indexes and ids may be missing, empty, repeated or shared. */
export class CallFragments {
  private readonly calls: HeldCalls;
  private readonly byIndex = new Map<unknown, GrowingCall>();
  private readonly byId = new Map<string, GrowingCall>();

  constructor(notes: ReplyNotes) {
    this.calls = new HeldCalls(notes);
  }

  get hasAny(): boolean {
    return this.calls.all.length > 0;
  }

  areWhole(): boolean {
    return this.calls.areWhole();
  }

  add(fragment: JsonObject): void {
    const { name, arguments: text } = asObject(fragment.function);
    const id = asString(fragment.id);
    const index = typeof fragment.index === "number" ? fragment.index : undefined;
    const known = this.find(index, id, asString(name));
    // A host that repeats a whole call is not making a second one.
    if (known?.id && (id || known.id) === known.id && text === known.arguments && isWhole(known)) return;
    const continues = known && !(name && startsAnother(this.calls.read(known), id, asString(name), text));
    const call = continues ? known : this.calls.start();
    call.id ||= id;
    // A name may itself come in two pieces.
    if (name !== call.name && !(call.name && call.arguments)) call.name += asString(name);
    if (isObject(fragment.extra_content)) call.state = fragment.extra_content;
    this.calls.append(call, text);
    if (index !== undefined) this.byIndex.set(index, call);
    if (id && id === call.id) this.byId.set(id, call);
  }

  /** With no stop reason, a call with no arguments may just not have got them yet. */
  whole(isConfirmed: boolean): ModelCall[] {
    const calls = this.calls.all.filter((call, at, all) =>
      call.arguments ? true : call.name && (call.id || call.name !== all[at - 1]?.name),
    );
    return calls.map((call) => ({ ...this.calls.read(call), isCut: !isConfirmed && !call.arguments }));
  }

  private find(index: number | undefined, id: string, name: string): GrowingCall | undefined {
    const last = this.calls.all.at(-1);
    const open = index === undefined ? last : this.byIndex.get(index);
    // Nameless arguments at a new index belong to a call that has only its name.
    if (!open) return !id && !name && last?.name && !last.arguments ? last : undefined;
    // An id can point back to an earlier call that shares the index.
    return (id && open.id !== id && this.byId.get(id)) || open;
  }
}

function startsAnother(call: ModelCall, id: string, name: string, text: unknown): boolean {
  if (!name || !call.name || (id && id === call.id)) return false;
  if (name !== call.name) return Boolean(id || call.arguments) || !(call.name.endsWith("_") || name.startsWith("_"));
  if (id && call.id) return !text || isWhole(call);
  return (!text || isObject(text) || asString(text).startsWith("{")) && isWhole(call);
}

function isWhole({ arguments: text }: ModelCall): boolean {
  return text.endsWith("}") && parseJson(text) !== undefined;
}
