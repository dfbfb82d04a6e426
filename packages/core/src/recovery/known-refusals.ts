import { EFFORTS, type Profile, type Settings } from "../model/profile";
import { WIRES } from "../wires";
import type { Lesson } from "./form";
import type { SentFacts } from "./request-facts";

// Wordings that name their cure. They only save attempts: `plain-forms.ts` gets past a refusal in any words.

/** What a refusal says, and what was sent to get it. */
export interface Refusal extends SentFacts {
  said: string;
  /** The request's top-level fields. */
  fields: readonly string[];
}

type FindLessons = (refusal: Refusal, profile: Profile) => Lesson[];

const lossless = (settings: Settings): Lesson => ({ settings, scope: "model" });
const lossy = (settings: Settings): Lesson => ({ settings, scope: "thread" });

/** With less room than this for an answer, the thread needs compacting, or the account topping up. */
export const SMALLEST_USEFUL_CAP = 512;

/** Fields that can go without losing any of the user's content or tools. */
const OPTIONAL = new Set(
  `stream_options parallel_tool_calls prompt_cache_key prompt_cache_options tool_choice include service_tier
   access_programs reasoning reasoning_effort thinking enable_thinking thinking_budget chat_template_kwargs
   max_tokens max_completion_tokens max_output_tokens temperature top_p tool_stream`.split(/\s+/),
);

/** What a refusal may be about, and other ways to send the request. The most specific comes first. */
const WORDINGS: readonly [RegExp, FindLessons | Lesson[]][] = [
  [/\b(?:temperature|top_?p)\b/i, [lossy({ sampling: false, omit_fields: ["temperature", "top_p"] })]],
  [
    /max_completion_tokens/,
    [lossless({ max_tokens_field: "max_completion_tokens" }), lossless({ max_tokens_field: "max_tokens" })],
  ],
  [/max_?(?:completion_|output_?|new_)?tokens/i, namedCap],
  [
    /passed back|reasoning.{0,40}(?:missing|required)|missing.{0,40}reasoning/i,
    [lossless({ reasoning_required: true }), lossless({ reasoning_replay: "reasoning_content" })],
  ],
  [/reasoning_(?:content|details)|(?:messages?|input)\b.{0,80}\breasoning\b/i, withoutReplay],
  [/reasoning[. ]summar/i, [lossy({ reasoning_summary: false })]],
  [/ttl\b|cache_control/i, [lossy({ cache_ttl: "5m" })]],
  // These come before the cures that give up the effort or the system prompt, which would work too.
  [/effort|thinking|output.config|\b(?:role|system)\b/i, [lossy({ effort_messages: false })]],
  [/\b(?:role|system)\b/i, [lossy({ tool_messages: false })]],
  [/block_binding|anthropic-beta/i, [lossy({ drop_stale_thinking: false })]],
  [/eager_input_streaming/i, [lossy({ eager_tool_input: false })]],
  [/defer_loading|tool_reference/i, [lossy({ deferred_tools: false })]],
  [/\bstrict\b/, [lossy({ strict_field: false })]],
  [/cache_control/i, [lossy({ cache_marks: "never" })]],
  [/web.?search|google.?search|grounding/i, [lossy({ web_search: "none" })]],
  [/effort|thinking.?level|(?:thinking|reasoning).{0,60}(?:disable|mandatory)/i, otherEfforts],
  [/adaptive|thinking.?(?:type|level|budget)|budget_tokens|thinking.{0,12}display/i, otherThinking],
  [
    /json_schema|json_object|response_?format|text\.format|output_config\.format|response_?(?:json_?schema|mime)|response mime/i,
    weakerFormat,
  ],
  [/\$ref|\$defs|property keys|type is not defined/i, [lossless({ schema_form: "typed" })]],
  [
    /schema|anyOf|oneOf|additionalProperties|function_?declarations|function\.parameters|too many states/i,
    [lossy({ schema_form: "basic" })],
  ],
  [/call.?id.{0,120}length (?:of )?9/i, [lossless({ call_ids: "nine" })]],
  [/role '?user'? after role '?tool/i, [lossless({ assistant_after_tool: true })]],
  [/\bdeveloper\b/i, [lossless({ developer_role: false })]],
  [
    /multimodal function|function_?response.{0,40}parts|image.{0,60}(?:tool|function)|\boutput\b.{0,60}string/i,
    [lossless({ images_in_results: false })],
  ],
  [/many.image|(?:too many|at most \d+|more than \d+|maximum of \d+|up to \d+) image|too much media/i, namedImageLimit],
  [
    /unknown|unrecogni[sz]ed|unexpected|invalid|not (?:a valid|permitted|allowed|accepted)|extra|support/i,
    omitNamedFields,
  ],
  [/\bstore\b/i, omitStore],
  [/effort/i, [lossy({ efforts: [] })]],
  [/thinking|output_config/i, [lossy({ thinking: "none", efforts: [] })]],
];

/** Changes that might avoid this refusal, the likeliest first. Some may change nothing. */
export function lessonsFrom(refusal: Refusal, profile: Profile): Lesson[] {
  const room = roomForOutput(refusal.said);
  if (room !== undefined) return [{ settings: { max_output_tokens: room }, scope: "request" }];
  const fitting = WORDINGS.filter(([pattern]) => pattern.test(refusal.said));
  return fitting.flatMap(([, lessons]) => (Array.isArray(lessons) ? lessons : lessons(refusal, profile)));
}

/** A change of key, route, model or prefix can void the state that a provider issued. */
export function isAboutStaleState(said: string): boolean {
  return /signature|encrypted.content|decrypt|decode.{0,40}blob|thinking.{0,60}(?:modified|block)|item with id.{0,100}not found|`?reasoning`?.{0,40}without its required/i.test(
    said,
  );
}

export function leavesNoRoom(said: string): boolean {
  return (roomForOutput(said) ?? Infinity) < SMALLEST_USEFUL_CAP;
}

/** What the prompt leaves of the window, if the refusal gives both. */
function roomForOutput(said: string): number | undefined {
  const [, window, used] = /context length is (\d+).{0,60}?(\d+) input/i.exec(said) ?? [];
  return window ? Number(window) - Number(used) : undefined;
}

function numbersIn(said: string): number[] {
  return (said.replace(/(?<=\d),(?=\d{3})/g, "").match(/\d+/g) ?? []).map(Number);
}

function omitNamedFields({ said, fields }: Refusal, { optional_fields, wire }: Profile): Lesson[] {
  const isRequiredCap = (field: string): boolean => field === "max_tokens" && WIRES[wire].usualOutputCap !== undefined;
  const isOptional = (field: string): boolean =>
    (OPTIONAL.has(field) && !isRequiredCap(field)) || Object.hasOwn(optional_fields, field);
  const words = new Set(
    said.match(/[\w.]*\w/g)?.map((word) =>
      word
        .replace(/^body\./, "")
        .replace(/^reasoning\.encrypted_content$/, "include")
        .replace(/^(stream_options)\..*/, "$1"),
    ),
  );
  const named = fields.filter((field) => isOptional(field) && words.has(field));
  return named.length > 0 ? [lossy({ omit_fields: named })] : [];
}

/**
 * Without `store: false` a host may keep the thread, so the refusal must name it as a field. "store" is also an ordinary
 * word, the name of a tool or of its property, and part of any request that a host quotes back.
 */
const NAMES_STORE_FIELD = [
  /^(?:body\.)?store\s/,
  /(?<![\w.])(?:body\.)?(?:store:|["'`]store["'`]|(?:^|\.)\s*store) (?:is |parameter |field )*(?:not (?:supported|allowed|permitted)|unsupported|extra inputs|must be)/i,
  /(?:unknown|unrecogni[sz]ed|unsupported|unexpected|extra|support)[\w ()]{0,30}?(?:parameter|field|argument|name|key|object|supplied)s?:? \[?(?:["'`]?\w+["'`]?, )*["'`]?store\b/i,
  /["']?body["']?(?:\.|, ?| -> )["']?store\b/,
];

function omitStore({ said }: Refusal, { wire }: Profile): Lesson[] {
  // OpenAI takes the field.
  const isNamed = !WIRES[wire].isPassthrough && NAMES_STORE_FIELD.some((pattern) => pattern.test(said));
  return isNamed ? [lossy({ omit_fields: ["store"] })] : [];
}

function namedCap({ said, outputCap = 0 }: Refusal): Lesson[] {
  const limit = Math.max(...numbersIn(said).filter((each) => each >= SMALLEST_USEFUL_CAP && each < outputCap));
  // Some hosts name the first value that they refuse.
  const isExclusive = /exclusive/i.test(said) || (limit - 1) % 1024 === 0;
  return limit > 0 ? [lossy({ max_output_tokens: isExclusive ? limit - 1 : limit })] : [];
}

function withoutReplay(_refusal: Refusal, { reasoning_required }: Profile): Lesson[] {
  return reasoning_required ? [] : [lossy({ reasoning_replay: "none" })];
}

function otherEfforts({ said, effort }: Refusal, { efforts }: Profile): Lesson[] {
  if (!effort) return [];
  const named = EFFORTS.filter((each) => new RegExp(`\\b${each}\\b`, "i").test(said));
  const offered = named.filter((each) => each !== effort);
  if (offered.length > 0) return [lossy({ efforts: offered })];
  const isAboutValue = named.length > 0 || /\b(?:value|level|disabled?|mandatory)\b/i.test(said);
  return isAboutValue ? [lossy({ efforts: efforts.filter((each) => each !== effort) })] : [];
}

function otherThinking(_refusal: Refusal, { thinking }: Profile): Lesson[] {
  return thinking === "none" ? [] : [lossy({ thinking: thinking === "budget" ? "adaptive" : "budget" })];
}

function weakerFormat(_refusal: Refusal, { structured_output }: Profile): Lesson[] {
  const inPrompt = lossy({ structured_output: "prompt" });
  return structured_output === "schema" ? [lossy({ structured_output: "object" }), inPrompt] : [inPrompt];
}

/** The limit that the refusal names, else one fewer than were sent. With a limit on pixels, smaller ones may do. */
function namedImageLimit({ said, images, smallerSide }: Refusal): Lesson[] {
  const named = /(?:at most|more than|maximum of|maximum is|up to|limit is|limit of) (\d+)\b(?! ?(?:px|pixel))/i.exec(
    said,
  );
  const counts = [Number(named?.[1]), images - 1].filter((count) => count >= 1 && count < images);
  const smaller = smallerSide && /pixel|dimension/i.test(said) ? [lossy({ max_image_side: smallerSide })] : [];
  return [...smaller, ...counts.map((count) => lossy({ max_images: count }))];
}
