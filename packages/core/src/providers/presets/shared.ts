import type { Settings } from "../../model/profile";
import type { ModelRule } from "../known-models";

/** Hosts whose own default cap is too small for a long patch. */
export const SENDS_CAP: Settings = { max_tokens_field: "max_tokens" };
/** Hosts that refuse fields which they do not know. */
export const STRICT: Settings = { omit_fields: ["prompt_cache_key"] };

/** From 4.5 on, Claude takes a tool where a search found it. */
export const CLAUDE_LOADS_TOOLS: ModelRule = {
  match: /^claude-[a-z]+-(4-[5-9]|[5-9])\b/,
  settings: { deferred_tools: true },
};

/** Opus 5, and every Claude from 5.1 on, takes a new effort in the middle of a thread. */
export const CLAUDE_CHANGES_EFFORT: ModelRule = {
  match: /^claude-(opus-5|[a-z]+-(5-[1-9]|[6-9])\b)/,
  settings: { effort_messages: true },
};
