import { stringifyExact } from "../json/exact";
import { mergeDeep } from "../json/merge";
import { type JsonObject, without } from "../json/values";
import type { Failure } from "../model/failure";
import type { TakeNote } from "../model/notes";
import type { Profile } from "../model/profile";
import type { Usage } from "../model/usage";
import { WIRES } from ".";
import type { HeaderReader } from "./retry-after";
import type { WireRequest } from "./wire";

/** All that a call to a model needs from the world. */
export interface Transport {
  send(call: UpstreamCall): Promise<UpstreamReply>;
  now(): number;
  /** Called after each chunk of a reply. While the promise is pending, the provider is not read. */
  flush?(): Promise<void> | void;
  /** Once aborted, nothing more is sent. */
  signal?: { readonly aborted: boolean } | undefined;
  /** Masks secrets in a provider's words. */
  redact?(text: string): string;
  note?: TakeNote;
  /** Takes what the provider counted for each attempt, failed ones too. */
  countUsage?(usage: Usage): void;
  /** Takes the failure of each attempt, also one that is got past. An attempt that `signal` ended has none. */
  countFailure?(failure: Failure): void;
}

/** A POST to make. The sender adds the base URL and the key, which this package never sees. */
export interface UpstreamCall {
  profile: Profile;
  path: string;
  headers: Record<string, string>;
  body: string;
}

/** A `fetch` response fits. */
export interface UpstreamReply {
  status: number;
  headers: HeaderReader;
  body: AsyncIterable<Uint8Array> | null;
}

export function toUpstreamCall({ path, headers, body }: WireRequest, profile: Profile): UpstreamCall {
  const all = { "content-type": "application/json", accept: "text/event-stream", ...headers };
  return { profile, path, headers: all, body: stringifyExact(upstreamFields(body, profile)) };
}

/** A wire's body with the profile's own fields added and left out. */
export function upstreamFields(body: JsonObject, profile: Profile): JsonObject {
  const ours = without(mergeDeep(body, profile.optional_fields), ...profile.omit_fields);
  for (const field of WIRES[profile.wire].essentialFields ?? []) ours[field] ??= body[field];
  return mergeDeep(ours, profile.extra_fields);
}
