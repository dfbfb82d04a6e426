import type { JsonObject } from "../json/values";
import { type Effort, outputTokenLimit, type Profile, startingEffort } from "../model/profile";
import { WIRES } from "../wires";
import { basePrompt } from "./base-prompt";
import { judgeContext } from "./context-size";
import { editsByReplacing } from "./editing";

const EFFORT_DESCRIPTIONS: Record<Effort, string> = {
  none: "No thinking",
  minimal: "Barely any thinking",
  low: "Quick, for simple work",
  medium: "For everyday work",
  high: "For hard problems",
  xhigh: "Slow, for very hard problems",
  max: "The most that the model can do",
};

export interface Listing {
  slug: string;
  /** Lower comes first in the picker. */
  priority: number;
  /** A hidden model is left out of the picker, and works when it is named. */
  isHidden?: boolean;
  description?: string;
  /** What it costs, in a few words. */
  price?: string | undefined;
  /** Nothing states the model's context, so the picker marks it as a guess. */
  isContextGuessed?: boolean;
  reviewModel?: string | undefined;
  /** Codex is to send images even if the model cannot see, because the proxy has a use for them. */
  takesImages?: boolean;
  /** The Codex that gets the entry runs on Windows, where every model edits with patches. */
  isForWindows?: boolean;
}

/** The entry of Codex's model catalog that makes Codex offer all of its tools to this model. */
export function catalogEntry(model: Profile, listing: Listing): JsonObject {
  const profile: Profile = listing.isForWindows ? { ...model, edit_tools: "patch" } : model;
  return {
    ...listingFields(listing),
    description: describe(profile, listing),
    base_instructions: basePrompt(profile),
    context_window: profile.context_window,
    // This caps a `model_context_window` in Codex's config, which would otherwise put off compaction.
    max_context_window: profile.context_window,
    input_modalities: profile.images || listing.takesImages ? ["text", "image"] : ["text"],
    default_reasoning_level: startingEffort(profile),
    supported_reasoning_levels: profile.efforts.map((effort) => ({ effort, description: EFFORT_DESCRIPTIONS[effort] })),
    shell_type: "unified_exec",
    apply_patch_tool_type: "freeform",
    tool_mode: profile.tool_mode === "code" ? "code_mode_only" : editsByReplacing(profile) ? "code_mode" : "direct",
    // Here it would be OpenAI's own search, which its older models refuse.
    supports_search_tool: !WIRES[profile.wire].isPassthrough,
    include_skills_usage_instructions: true,
    supports_parallel_tool_calls: true,
    supports_reasoning_summaries: true,
    support_verbosity: false,
    truncation_policy: { mode: "tokens", limit: outputTokenLimit([profile]) },
    experimental_supported_tools: [],
  };
}

/** A small context comes first, because the picker cuts a long description. */
function describe(profile: Profile, { description, price, isContextGuessed }: Listing): string {
  const window = `${Math.round(profile.context_window / 1000)}k context${isContextGuessed ? " (a guess)" : ""}`;
  const usual = description ?? [window, profile.images && "images", price].filter(Boolean).join(", ");
  const size = judgeContext(profile);
  if (size === "ample") return usual;
  const label = size === "small" ? "Small" : "Too small for Codex";
  return description ? `${label}: ${window}, ${description}` : `${label}: ${usual}`;
}

/** One of Codex's own entries, prompt and all, under our name for the model. */
export function adoptEntry(entry: JsonObject, listing: Listing): JsonObject {
  // Codex 0.144 requires the first two. An upgrade hint names a model that has no provider in front.
  const required = { supports_parallel_tool_calls: true, supports_reasoning_summaries: true };
  const cap = { max_context_window: entry.max_context_window ?? entry.context_window };
  const images = listing.takesImages && { input_modalities: ["text", "image"] };
  return { ...required, ...entry, ...cap, ...images, upgrade: null, availability_nux: null, ...listingFields(listing) };
}

function listingFields({ slug, priority, isHidden, reviewModel }: Listing): JsonObject {
  return {
    slug,
    display_name: slug,
    priority,
    visibility: isHidden ? "hide" : "list",
    supported_in_api: true,
    auto_review_model_override: reviewModel ?? slug,
  };
}
