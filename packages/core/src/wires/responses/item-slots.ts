import { asObject, type JsonObject } from "../../json/values";
import type { ModelCall } from "../../turn/events";
import { FaultError } from "../../turn/failure";
import { LIMITS } from "../../turn/limits";

/** What is known so far of one output item. */
export interface Slot {
  kind: "message" | "reasoning" | "call" | "search";
  index: unknown;
  itemId: unknown;
  isDone: boolean;
  /** What was emitted of its text. */
  text: string;
  phase?: string | undefined;
  form?: "summary" | "content";
  part?: unknown;
  call?: ModelCall;
}

export function kindOf(item: JsonObject): Slot["kind"] | undefined {
  switch (item.type) {
    case "message":
    case "reasoning":
      return item.type;
    case "function_call":
    case "custom_tool_call":
      return "call";
    case "tool_search_call":
      return item.execution === "server" ? undefined : "call";
    case "web_search_call":
      return "search";
    default:
      return undefined;
  }
}

/** Tells which item an event is about. Item ids change in mid-stream on some gateways, and others send no index. */
export class Slots {
  readonly all: Slot[] = [];

  open(kind: Slot["kind"], event: JsonObject): Slot {
    const callId = asObject(event.item).call_id;
    const repeated = this.all.find((slot) => callId && slot.call?.id === callId && slot.index === event.output_index);
    if (repeated) return repeated;
    if (this.all.length >= 4 * LIMITS.callsPerReply) throw new FaultError("reply_too_large", "too many output items");
    const itemId = event.item_id ?? asObject(event.item).id;
    const slot = { kind, index: event.output_index, itemId, isDone: false, text: "" };
    this.all.push(slot);
    return slot;
  }

  of(kind: Slot["kind"], event: JsonObject): Slot {
    const item = asObject(event.item);
    const itemId = event.item_id ?? item.id;
    const index = event.output_index;
    let open: Slot | undefined;
    let finished: Slot | undefined;
    for (let at = this.all.length - 1; at >= 0; at--) {
      const slot = this.all[at];
      if (slot?.kind !== kind) continue;
      const isAtIndex = index === undefined || slot.index === undefined || slot.index === index;
      const isOtherCall = Boolean(item.call_id && slot.call?.id && item.call_id !== slot.call.id);
      const hasSameId = (itemId && slot.itemId === itemId) || (item.call_id && item.call_id === slot.call?.id);
      if (hasSameId && (slot.isDone ? isAtIndex && !isOtherCall : isAtIndex || !isOtherCall)) {
        if (isAtIndex) return slot;
        open ??= slot;
      } else if (!isAtIndex || isOtherCall) continue;
      else if (!slot.isDone) open ??= slot;
      else if (index !== undefined && !(itemId && slot.itemId)) finished ??= slot;
    }
    return open ?? finished ?? this.open(kind, event);
  }

  /** Pairs the final response's items with their slots: calls by id, else by order within their kind. */
  *match(output: JsonObject[]): Generator<[Slot, JsonObject]> {
    const free = new Set(this.all);
    const ids = new Set(output.map((item) => item.call_id).filter(Boolean));
    for (const item of output) {
      const kind = kindOf(item);
      if (!kind) continue;
      const alike = [...free].filter((slot) => slot.kind === kind);
      const slot =
        alike.find((each) => each.call && each.call.id === item.call_id) ??
        alike.find((each) => !ids.has(each.call?.id));
      if (slot) free.delete(slot);
      yield [slot ?? this.open(kind, {}), item];
    }
  }
}
