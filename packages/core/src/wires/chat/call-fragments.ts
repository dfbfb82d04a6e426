import { parseJson } from "../../json/parse";
import { asObject, asString, isObject, type JsonObject } from "../../json/values";
import type { ModelCall } from "../../turn/events";
import { HeldCalls } from "../held-calls";

/** Puts `tool_calls` fragments together. Indexes and ids may be missing, empty, repeated or shared. */
export class CallFragments {
  private readonly calls = new HeldCalls();
  private readonly byIndex = new Map<unknown, ModelCall>();
  private readonly byId = new Map<string, ModelCall>();

  add(fragment: JsonObject): void {
    const { name, arguments: text } = asObject(fragment.function);
    const id = asString(fragment.id);
    const index = typeof fragment.index === "number" ? fragment.index : undefined;
    const open = index === undefined ? this.calls.all.at(-1) : this.byIndex.get(index);
    // At a known index, an id can still point back to an earlier call that shares it.
    const known = (open || index === undefined) && id && open?.id !== id ? (this.byId.get(id) ?? open) : open;
    const call = known && !startsAnother(known, id, asString(name), text) ? known : this.calls.start();
    call.id ||= id;
    call.name ||= asString(name);
    if (isObject(fragment.extra_content)) call.state = fragment.extra_content;
    // A host that repeats a whole call under its id is not making a second one.
    if (!(id && text === call.arguments && isWhole(call))) this.calls.append(call, text);
    if (index !== undefined) this.byIndex.set(index, call);
    if (id && id === call.id) this.byId.set(id, call);
  }

  whole(): ModelCall[] {
    return this.calls.all.filter((call) => call.name || call.arguments);
  }
}

function startsAnother(call: ModelCall, id: string, name: string, text: unknown): boolean {
  if (!name || !call.name || (id && id === call.id)) return false;
  if (name !== call.name) return true;
  if (id && call.id) return !text || !call.arguments || isWhole(call);
  return (isObject(text) || asString(text).startsWith("{")) && isWhole(call);
}

function isWhole({ arguments: text }: ModelCall): boolean {
  return text.endsWith("}") && parseJson(text) !== undefined;
}
