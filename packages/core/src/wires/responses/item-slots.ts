import { LIMITS } from "../../json/limits";
import { asObject, type JsonObject } from "../../json/values";
import { Failure } from "../../model/failure";
import type { GrowingCall } from "../held-calls";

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
  /** Its encrypted reasoning was emitted. */
  hasBlob?: boolean;
  call?: GrowingCall;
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
    if (this.all.length >= 4 * LIMITS.callsPerReply) throw new Failure("reply_too_large", "too many output items");
    const itemId = event.item_id ?? asObject(event.item).id;
    const slot = { kind, index: event.output_index, itemId, isDone: false, text: "" };
    this.all.push(slot);
    return slot;
  }

  /** The slot that an event is about, or a new one. */
  of(kind: Slot["kind"], event: JsonObject): Slot {
    const item = asObject(event.item);
    const address = { index: event.output_index, itemId: event.item_id ?? item.id, callId: item.call_id };
    let open: Slot | undefined;
    let finished: Slot | undefined;
    for (let at = this.all.length - 1; at >= 0; at--) {
      const slot = this.all[at];
      const fit = slot?.kind === kind ? fitOf(slot, address) : "no";
      if (fit === "exact" && slot) return slot;
      if (fit === "open") open ??= slot;
      if (fit === "finished") finished ??= slot;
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

/** What an event says of its item. Any part may be missing. */
interface Address {
  index: unknown;
  itemId: unknown;
  callId: unknown;
}

/** How well a slot fits. Short of an exact fit, an open slot is preferred to a finished one. */
function fitOf(slot: Slot, { index, itemId, callId }: Address): "exact" | "open" | "finished" | "no" {
  const isAtIndex = index === undefined || slot.index === undefined || slot.index === index;
  const isOtherCall = Boolean(callId && slot.call?.id && callId !== slot.call.id);
  const hasSameId = Boolean((itemId && slot.itemId === itemId) || (callId && callId === slot.call?.id));
  if (slot.isDone) {
    if (!isAtIndex || isOtherCall) return "no";
    if (hasSameId) return "exact";
    const hasOtherId = Boolean(itemId && slot.itemId);
    return index === undefined || hasOtherId ? "no" : "finished";
  }
  if (hasSameId && isAtIndex) return "exact";
  if (isOtherCall) return "no";
  return hasSameId || isAtIndex ? "open" : "no";
}
