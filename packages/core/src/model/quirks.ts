/** One way in which hosts differ. The config's schema and the docs are derived from these records. */
export type QuirkSpec = { about: string } & (
  | { type: "flag"; default: boolean }
  | { type: "count"; default: number }
  | { type: "text"; default: string }
  | { type: "list"; default: readonly string[] }
  | { type: "table"; default: Readonly<Record<string, unknown>> }
  | { type: "choice"; default: string; values: readonly string[] }
);

type Quirk<Type, Value> = { type: Type; default: Value; about: string };

const flag = (value: boolean, about: string): Quirk<"flag", boolean> => ({ type: "flag", default: value, about });
const count = (value: number, about: string): Quirk<"count", number> => ({ type: "count", default: value, about });
const text = (about: string): Quirk<"text", string> => ({ type: "text", default: "", about });
const list = (about: string): Quirk<"list", readonly string[]> => ({ type: "list", default: [], about });
const table = (about: string): Quirk<"table", Readonly<Record<string, unknown>>> => ({
  type: "table",
  default: {},
  about,
});

/** The first value is the default. */
function choice<const Value extends string>(
  values: readonly [Value, ...Value[]],
  about: string,
): Quirk<"choice", Value> & { values: readonly Value[] } {
  return { type: "choice", default: values[0], values, about };
}

type Groups = Record<string, Record<string, QuirkSpec>>;

/** How a host is reached and paid. These change no request's body. */
export const HOST_QUIRKS = {
  access: {
    auth: choice(
      ["wire", "bearer", "api-key", "x-api-key", "x-goog-api-key", "codex-login"],
      "The header that carries the key. `wire` is the wire's usual one; `codex-login` forwards Codex's own login.",
    ),
    session_header: text("A header that gets a stable id of the thread, which its sub-agents share."),
  },
  connection: {
    stall_timeout_seconds: count(300, "How long the provider may send nothing at all; 0 for no limit."),
    retry_server_errors: flag(true, "An HTTP 500 may pass, so it is retried."),
    ends_without_finish: flag(false, "A stream that closes cleanly with no stop reason is whole."),
  },
  billing: {
    cost_in_dollars: flag(
      false,
      "The `cost` or `estimated_cost` in a reply's `usage` is in US dollars, so it is used.",
    ),
  },
} satisfies Groups;

/** What a request may hold, by subject. More than one wire reads each of these. */
export const REQUEST_QUIRKS = {
  fields: {
    omit_fields: list("Top-level request fields that the host refuses."),
    extra_fields: table(
      "Request fields to add, which are never left out. Tables merge with the wire's own, at any depth.",
    ),
    optional_fields: table("Like `extra_fields`, but a field that the host refuses is left out."),
    omit_defaults: flag(false, "Leave out options that are set to their default, such as `tool_choice`."),
    sampling: flag(true, "The host takes a client's `temperature` and `top_p`."),
    max_tokens_field: choice(
      ["none", "max_tokens", "max_completion_tokens"],
      "Chat: the field for `max_output_tokens`. On Responses and Gemini, any value but `none` sends the cap.",
    ),
    usual_output_tokens: count(
      0,
      "The largest cap to send when the client names none. 0 for 131,072, or half the window if that is less.",
    ),
    structured_output: choice(
      ["schema", "object", "prompt"],
      "What the host can enforce. Below `schema`, the schema goes in the prompt and the answer is checked.",
    ),
  },
  messages: {
    system_role: flag(true, "The host has a system role. Without one, the system prompt opens the first user message."),
    alternate_roles: flag(false, "The user and the assistant must take turns, as Mistral's chat templates demand."),
    one_call_per_message: flag(false, "A past message may hold only one call."),
    message_form: choice(
      ["usual", "spec", "simple"],
      "How messages are spelt. `spec` has every field that the protocol's schema lists and no empty content. `simple` has plain strings and no optional field.",
    ),
  },
  tools: {
    max_tools: count(0, "The most tools in one request; 0 for no limit."),
    max_description: count(0, "The longest tool description; longer ones move to the system prompt. 0 for no limit."),
    schema_form: choice(
      ["full", "inline", "typed", "basic", "minimal"],
      "Tool schemas: as they are; with `$ref` inlined; also with a type for all and legal property names; cut down to the OpenAPI subset; or with no union and only the barest keywords.",
    ),
    call_ids: choice(["wire", "any", "nine"], "Legal call ids: the wire's rule, anything, or nine letters and digits."),
    calls_as_text: flag(
      false,
      'Send `tool_choice = "none"` with the tools, and read calls from the text. For a server whose own parser fails on the model.',
    ),
    tools_in_prompt: flag(
      false,
      "Describe the tools in the system prompt, and have each reply be one call in JSON. For a chat template that leaves out tools or past calls.",
    ),
    read_first: flag(
      false,
      "Refuse a `write` over a file that the model has not read. Small models do that to change one line.",
    ),
    web_search: choice(
      ["none", "indexed", "live"],
      'Hosted search. A `live` one is offered only with Codex\'s `web_search = "live"`.',
    ),
  },
  reasoning: {
    reasoning_control: choice(
      [
        "effort",
        "none",
        "thinking",
        "thinking_preserved",
        "thinking_kept",
        "enable_thinking",
        "object",
        "enabled",
        "template",
      ],
      "Chat: how effort is sent. `thinking` adds `thinking.type`, and the next two also ask to keep past thinking, in Z.ai's way and in Kimi's. `object` is `reasoning.effort`, `enabled` is `reasoning.enabled`, `template` is `chat_template_kwargs`. `none` holds for Responses too.",
    ),
    reasoning_replay: choice(
      ["as_received", "reasoning_content", "reasoning", "none"],
      "Chat: the field in which past reasoning goes back. `none` holds for Responses too.",
    ),
    reasoning_required: flag(false, "Every past assistant step needs reasoning; a placeholder fills gaps."),
    thinking: choice(
      ["budget", "adaptive", "none"],
      "Anthropic and Gemini: thinking is set by a token `budget`, by a level (`adaptive`), or not at all.",
    ),
    signatures: flag(true, "Signed or encrypted reasoning goes back to the model that issued it."),
  },
  images: {
    images_in_results: flag(true, "Responses and Gemini: a tool result may hold an image."),
    max_images: count(0, "The most images in one request; the newest stay. 0 for no limit."),
    max_image_side: count(0, "Larger images are scaled down to this many pixels. 0 for no limit."),
  },
  caching: {
    cache_marks: choice(["wire", "always", "never"], "`cache_control` marks. `wire` sends them on Anthropic only."),
    cache_ttl: choice(
      ["5m", "1h"],
      "How long Claude keeps a marked prompt. Writing for `1h` costs twice the input rate. Ollama: `1h` is sent as `keep_alive`.",
    ),
  },
} satisfies Groups;

/** What only one wire reads, by that wire. */
export const WIRE_QUIRKS = {
  responses: {
    reasoning_summary: flag(true, "Ask for a summary of the reasoning."),
    strict_field: flag(true, "Tools say `strict: false`, without which OpenAI's servers tighten their schemas."),
    developer_role: flag(false, "Notices in mid-thread keep the `developer` role."),
    cache_ttl_field: flag(false, "`1h` also goes in a top-level `cache_ttl`, as Vercel takes it."),
  },
  chat: {
    assistant_after_tool: flag(false, "A user message may not follow a tool result."),
    tool_messages: flag(false, "Found tools go in a system message, as Kimi K3 takes them, which keeps the cache."),
    tool_stream: flag(false, "Ask for a call's arguments as they are written, as Z.ai takes it."),
    cache_options: flag(false, "`1h` goes in `prompt_cache_options`, as Kimi K3 takes it."),
    cumulative_reasoning: flag(false, "Each chunk repeats all of `reasoning_details` so far."),
  },
  anthropic: {
    effort_messages: flag(false, "A changed effort goes in a message of its own, which keeps the cache."),
    deferred_tools: flag(false, "Found tools use `defer_loading`, which keeps the cache and signatures."),
    eager_tool_input: flag(
      false,
      "Ask for a call's input as it is written, so that a long one is no stall. On for Claude.",
    ),
    drop_stale_thinking: flag(false, "Ask the host to drop thinking whose prefix has changed."),
    raw_predict: flag(false, "The model goes in the path and the version in the body, as on Vertex AI."),
  },
  native: {
    plain_agent_messages: flag(false, "Ask for unencrypted agent messages, which any sub-agent can read."),
  },
} satisfies Groups;

const GROUPS = { ...HOST_QUIRKS, ...REQUEST_QUIRKS, ...WIRE_QUIRKS };

type Specs = Intersection<(typeof GROUPS)[keyof typeof GROUPS]>;
type Intersection<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

/** All groups as one, because the config's tables and stored profiles are flat. */
export const QUIRKS: Specs = Object.assign({}, ...Object.values(GROUPS));

export type Quirks = { [Name in keyof Specs]: Specs[Name]["default"] };

export const DEFAULT_QUIRKS = Object.fromEntries(
  Object.entries(QUIRKS).map(([name, spec]) => [name, spec.default]),
) as Quirks;
