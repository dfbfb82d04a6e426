export { catalogEntry, type Listing } from "./codex/catalog-entry";
export { type CodexRequest, type RequestHeaders, type Role, readRequest } from "./codex/read-request";
export type { JsonObject } from "./json/values";
export { authHeaders } from "./providers/auth-headers";
export { type Preset, type ProfileSources, resolveProfile } from "./providers/preset";
export { PRESETS } from "./providers/presets";
export {
  EFFORTS,
  type Effort,
  type ModelSettings,
  type Profile,
  type Settings,
  slugOf,
  WIRE_NAMES,
  type WireName,
} from "./providers/profile";
export { QUIRKS, type QuirkSpec, type Quirks } from "./providers/quirks";
export { ERRORS, type ErrorCode } from "./turn/error-catalogue";
export type { Usage } from "./turn/events";
export { Failure, FaultError } from "./turn/failure";
export { HostMemory } from "./turn/host-memory";
export { LIMITS } from "./turn/limits";
export type { Note } from "./turn/notes";
export { Turn, type TurnHost, type TurnResult } from "./turn/turn";
export type { UpstreamCall, UpstreamReply } from "./turn/upstream";
