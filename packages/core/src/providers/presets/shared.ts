import type { Settings } from "../../model/profile";

/** Hosts whose own default cap is too small for a long patch. */
export const SENDS_CAP: Settings = { max_tokens_field: "max_tokens" };
/** Hosts that refuse fields which they do not know. */
export const STRICT: Settings = { omit_fields: ["prompt_cache_key"] };
