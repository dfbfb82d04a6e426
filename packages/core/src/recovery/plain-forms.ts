import type { Profile, Settings } from "../model/profile";
import { WIRES } from "../wires";
import { sendsCacheMarks } from "../wires/cache-marks";

// What a host can dislike without saying so, as data. A change that would alter nothing in a request is never tried.

/** Says the same in the way that most strict hosts take. All other changes are tried on top of it. */
export function losslessForm({ schema_form, message_form }: Profile): Settings {
  const isPlainerAlready = schema_form === "basic" || schema_form === "minimal";
  return {
    alternate_roles: true,
    one_call_per_message: true,
    call_ids: "nine",
    omit_defaults: true,
    max_description: 1024,
    ...(message_form === "usual" && { message_form: "spec" }),
    ...(!isPlainerAlready && { schema_form: "typed" }),
  };
}

export interface Change {
  /** Neighbours of one kind are tried together when there are too few attempts for each to have its own. */
  kind:
    | "hint"
    | "cache"
    | "fields"
    | "system"
    | "schema"
    | "reasoning"
    | "search"
    | "format"
    | "effort"
    | "fewer images"
    | "images";
  settings: Settings;
  /** It is another spelling, which a different host may dislike, so it is left out when all are tried together. */
  isAlternative?: boolean;
  /** Strict hosts tend to refuse it, so it is in no sum of changes. */
  isOftenRefused?: boolean;
  /** It goes only when nothing else has helped. */
  isLastResort?: boolean;
}

/** What is known of a request beyond its profile. */
export interface RequestFacts {
  images: number;
  /** The next size down for the largest of them, in pixels, if it can be made smaller. */
  smallerSide: number | undefined;
  outputCap: number | undefined;
}

const MODEST_OUTPUT_CAP = 4096;
const AMPLE_OUTPUT_CAP = 16_384;

/** Every change that loses something, the cheapest first. `store: false` is not among them: no guess gives it up. */
export function lossyChanges(profile: Profile, facts: RequestFacts): Change[] {
  const spelling = otherSpelling(profile);
  const losesMarks = sendsCacheMarks(profile) && !sendsCacheMarks({ ...profile, ...spelling });
  return [
    { kind: "hint", settings: losesMarks ? {} : spelling, isAlternative: true },
    { kind: "hint", settings: { omit_fields: ["prompt_cache_key", "prompt_cache_options"] } },
    { kind: "hint", settings: { deferred_tools: false, drop_stale_thinking: false, eager_tool_input: false } },
    { kind: "hint", settings: { cache_ttl: "5m", effort_messages: false, tool_messages: false } },
    { kind: "hint", settings: { omit_fields: ["stream_options"] } },
    { kind: "hint", settings: withoutOptions(profile) },
    // Without marks, Claude's input costs up to ten times as much, so they are not given up along with a hint.
    { kind: "cache", settings: { cache_marks: "never" } },
    { kind: "cache", settings: losesMarks ? spelling : {}, isAlternative: true },
    { kind: "fields", settings: { reasoning_required: true }, isAlternative: true, isOftenRefused: true },
    { kind: "fields", settings: addCap(profile, facts), isAlternative: true },
    { kind: "fields", settings: modestCap(profile, facts) },
    { kind: "system", settings: { system_role: false } },
    { kind: "schema", settings: { schema_form: "minimal" } },
    { kind: "reasoning", settings: withoutPastReasoning() },
    { kind: "search", settings: { web_search: "none" } },
    { kind: "format", settings: { structured_output: "prompt" } },
    { kind: "effort", settings: { reasoning_summary: false, efforts: usualEfforts(profile) } },
    { kind: "effort", settings: { efforts: [], thinking: "none", omit_fields: ["reasoning"] } },
    ...fewerImages(facts),
    { kind: "images", settings: { images: false }, isLastResort: true },
  ];
}

export function fewerImages({ images, smallerSide }: RequestFacts): Change[] {
  const steps: Settings[] = [];
  if (smallerSide) steps.push({ max_image_side: smallerSide });
  if (images >= 4) steps.push({ max_images: Math.floor(images / 2) });
  if (images >= 2) steps.push({ max_images: 1 });
  return steps.map((settings) => ({ kind: "fewer images", settings }));
}

function otherSpelling({ max_tokens_field, message_form }: Profile): Settings {
  const otherField = max_tokens_field === "max_completion_tokens" ? "max_tokens" : "max_completion_tokens";
  const otherForm = message_form === "simple" ? "spec" : "simple";
  return { message_form: otherForm, ...(max_tokens_field !== "none" && { max_tokens_field: otherField }) };
}

/** Some hosts demand a cap where the protocol leaves it optional. */
function addCap({ max_output_tokens }: Profile, { outputCap }: RequestFacts): Settings {
  if (outputCap !== undefined) return {};
  return { max_tokens_field: "max_tokens", max_output_tokens: max_output_tokens || AMPLE_OUTPUT_CAP };
}

function withoutOptions({ optional_fields }: Profile): Settings {
  const options = ["parallel_tool_calls", "tool_choice", "service_tier", "access_programs", "tool_stream"];
  return { omit_fields: [...options, ...Object.keys(optional_fields)], strict_field: false, sampling: false };
}

function modestCap({ wire }: Profile, { outputCap }: RequestFacts): Settings {
  if (outputCap === undefined) return {};
  if (!WIRES[wire].usualOutputCap)
    return { max_tokens_field: "none", omit_fields: ["max_tokens", "max_output_tokens"] };
  return { max_output_tokens: Math.min(outputCap, MODEST_OUTPUT_CAP) };
}

function withoutPastReasoning(): Settings {
  return { reasoning_replay: "none", reasoning_required: false, signatures: false, omit_fields: ["include"] };
}

function usualEfforts({ efforts }: Profile): Profile["efforts"] {
  return efforts.filter((effort) => effort === "low" || effort === "medium" || effort === "high");
}
