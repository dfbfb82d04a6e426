import type { JsonObject } from "../json/values";
import type { Conversation } from "../model/conversation";
import type { ReplySink } from "../model/events";
import type { TakeNote } from "../model/notes";
import type { Effort, Profile } from "../model/profile";
import type { Usage } from "../model/usage";
import type { BodyLayout } from "./body-layout";
import type { Endpoints } from "./endpoints";
import type { ModelListFormat } from "./model-list";

/** All that is particular to one provider protocol. */
export interface Wire {
  /** Its host knows Codex's dialect, so Codex's turns are passed through and not translated. */
  isPassthrough: boolean;
  /** The usual header for a key. `bearer` stands for `Authorization: Bearer`. */
  keyHeader: string;
  endpoints: Endpoints;
  modelList: ModelListFormat;
  layout: BodyLayout;
  /** models.dev names a model's protocol by the client library for it. */
  modelsDevPackage?: string;
  /** Where one library speaks several protocols, models.dev adds this word. */
  modelsDevShape?: string;
  legalCallId: RegExp;
  /** Whether a request can switch on the provider's own web search. */
  hasHostedSearch: boolean;
  /** Whether this saved state is part of a hosted search, which the encoder sends back while search is offered. */
  holdsSearch?(state: JsonObject): boolean;
  /** For a wire that requires a cap on the output: the one to send when the model's is not known. */
  usualOutputCap?: number;
  /** Top-level fields that are sent as the wire wrote them, even if `omit_fields` names them. */
  essentialFields?: readonly string[];
  /** Why this wire cannot carry the image, if it cannot. */
  refuseImage?(url: string): string | undefined;
  encode(conversation: Conversation, profile: Profile): WireRequest;
  /** `effort` is that of the request, for a wire that saves it with the reply. */
  createDecoder(reply: ReplySink, profile: Profile, note?: TakeNote, effort?: Effort): Decoder;
}

export interface WireRequest {
  /** Goes after the provider's base URL. */
  path: string;
  headers: Record<string, string>;
  body: JsonObject;
}

/** Turns the body of a request into that of its continuation. */
export type Amendment = (body: JsonObject) => JsonObject;

/** How a stream stopped: with a `[DONE]` line, by closing cleanly, or by breaking. `believed` is a close that stands for a stop reason. */
export type Ending = "done" | "closed" | "broken" | "believed";

export type LastPart = "text" | "call";

/** Turns a provider's payloads into reply events. It throws a `Failure` or a `ReportedError` if the reply is one. */
export interface Decoder {
  /** Parses an event, where `JSON.parse` would change what it holds. */
  parse?(data: string): unknown;
  /** Takes one event's payload with its text, or a whole JSON reply. */
  push(payload: JsonObject, data?: string): void;
  /** Emits `finish` if the reply is known to be whole. Emitting nothing marks it as cut. */
  end(ending: Ending): void;
  /** What the reply ends in, if none of it is known to be cut and it would fail only for want of a stop reason. */
  unconfirmedEnd?(ending: Ending): LastPart | undefined;
  /** What the provider has counted so far. A reply that fails is billed too. */
  usage(): Usage;
  /** If the provider paused its reply: how to change the body to continue it. The same decoder reads the rest. */
  resume?(): Amendment | undefined;
}

export function isWholeWithoutReason(ending: Ending, profile: Profile): boolean {
  return ending === "done" || ending === "believed" || (ending === "closed" && profile.ends_without_finish);
}
