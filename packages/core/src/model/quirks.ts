/** One way in which providers differ. The config's schema and the docs are derived from these records. */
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

/** How a provider is reached and paid. These change no request's body. */
export const HOST_QUIRKS = {
  access: {
    auth: choice(
      ["wire", "bearer", "api-key", "x-api-key", "x-goog-api-key", "codex-login"],
      "The header that carries the key: the wire's usual one (`wire`), `Authorization` (`bearer`), `api-key`, `x-api-key` or `x-goog-api-key`. `codex-login` forwards Codex's ChatGPT login instead of a key.",
    ),
    session_header: text(
      "The name of a header in which to send a stable id of the thread. A thread's sub-agents share its id.",
    ),
  },
  connection: {
    stall_timeout_seconds: count(300, "How many seconds the provider may send nothing at all. 0 means no limit."),
    retry_server_errors: flag(true, "Retry after an HTTP 500."),
    ends_without_finish: flag(false, "Take a reply as complete if its stream closes cleanly with no stop reason."),
  },
  billing: {
    cost_in_dollars: flag(
      false,
      "Take the `cost` or `estimated_cost` in a reply's `usage` as what the reply cost in US dollars.",
    ),
  },
} satisfies Groups;

/** What a request may hold, by subject. More than one wire reads each of these. */
export const REQUEST_QUIRKS = {
  fields: {
    omit_fields: list("Top-level fields to leave out of every request."),
    extra_fields: table(
      "Fields to add to every request. No workaround removes them. A table merges with the request's own table of that name, at any depth.",
    ),
    optional_fields: table("Like `extra_fields`, but a field is left out if the provider refuses it."),
    omit_defaults: flag(false, "Leave out options that are set to their default, such as `tool_choice`."),
    sampling: flag(true, "Pass on a client's `temperature` and `top_p`."),
    max_tokens_field: choice(
      ["none", "max_tokens", "max_completion_tokens"],
      "The field for the output cap on the `chat` wire: `max_tokens` or `max_completion_tokens`. On `responses` and `gemini`, either value sends the cap in that wire's own field. With `none`, these three wires send a cap only if the client asks for one. If you set `max_output_tokens`, the default becomes `max_tokens`.",
    ),
    usual_output_tokens: count(
      0,
      "The largest output cap to send when the client asks for none. 0 means 131,072, or half the context window if that is less.",
    ),
    structured_output: choice(
      ["schema", "object", "prompt"],
      "What the provider can enforce in an answer: a JSON schema (`schema`), only that it is JSON (`object`), or nothing (`prompt`). With the last two, Dragoman puts the schema in the prompt and checks the answer.",
    ),
  },
  messages: {
    system_role: flag(true, "Use the system role. If `false`, the system prompt opens the first user message."),
    alternate_roles: flag(false, "Make user and assistant messages alternate, as Mistral's chat templates demand."),
    one_call_per_message: flag(false, "Split past assistant messages so that each has at most one tool call."),
    message_form: choice(
      ["usual", "spec", "simple"],
      "How messages are written. `usual` suits most providers. `spec` has every field that the protocol's schema lists, and no empty content. `simple` has plain strings and no optional fields.",
    ),
  },
  tools: {
    max_tools: count(0, "The most tools in one request. 0 means no limit."),
    max_description: count(
      0,
      "The most characters in a tool's description. Longer descriptions move to the system prompt. 0 means no limit.",
    ),
    schema_form: choice(
      ["full", "inline", "typed", "basic", "minimal"],
      "How far tool schemas are simplified. `full` keeps them. `inline` replaces each `$ref` with its target. `typed` also gives every property a type and a legal name. `basic` keeps only the OpenAPI subset. `minimal` keeps only the simplest keywords, and no unions.",
    ),
    call_ids: choice(
      ["wire", "any", "nine"],
      "The tool call ids that the provider takes: those that the wire's rule allows (`wire`), all (`any`), or nine letters and digits (`nine`).",
    ),
    calls_as_text: flag(
      false,
      "Send `tool_choice = \"none\"` with the tools, and read the calls from the reply's text. Use it if the server cannot parse its model's calls.",
    ),
    tools_in_prompt: flag(
      false,
      "Describe the tools in the system prompt, and have the model write each call as JSON. Use it if the chat template leaves out tools or past calls.",
    ),
    read_first: flag(
      false,
      "Reject a `write` over a file that the model has not read. Small models overwrite a whole file to change one line.",
    ),
    web_search: choice(
      ["none", "indexed", "live"],
      "The provider's own web search: `none`, a search of its index (`indexed`), or one that fetches pages (`live`). The model is offered a `live` search only if Codex's config has `web_search = \"live\"`.",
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
      "How the `chat` wire sends the effort. `effort` uses `reasoning_effort`, `object` uses `reasoning.effort`, and `template` uses `chat_template_kwargs`. `thinking` switches reasoning on or off with `thinking.type`, `enabled` with `reasoning.enabled`, and `enable_thinking` with the field of that name. `thinking_preserved` (Z.ai) and `thinking_kept` (Kimi) are like `thinking`, and also ask to keep past reasoning. `none` sends no effort, on `responses` too.",
    ),
    reasoning_replay: choice(
      ["as_received", "reasoning_content", "reasoning", "none"],
      "The field in which the `chat` wire sends past reasoning back: the one that it came in (`as_received`), `reasoning_content` or `reasoning`. `none` sends no past reasoning, on `responses` too.",
    ),
    reasoning_required: flag(
      false,
      "Send reasoning with every past assistant message. A message that had none gets a placeholder.",
    ),
    thinking: choice(
      ["budget", "adaptive", "none"],
      'How the effort is sent on the `anthropic` and `gemini` wires, and with `reasoning_control = "enable_thinking"`: as a number of tokens (`budget`), as a level (`adaptive`), or not at all (`none`).',
    ),
    signatures: flag(true, "Send signed or encrypted reasoning back to the model that wrote it."),
  },
  images: {
    images_in_results: flag(
      true,
      "On the `responses` and `gemini` wires, put a tool's images in its result. If `false`, they follow in a user message.",
    ),
    max_images: count(0, "The most images in one request. The newest are kept. 0 means no limit."),
    max_image_side: count(0, "Scale images down to this many pixels on their longer side. 0 means no limit."),
  },
  caching: {
    cache_marks: choice(
      ["wire", "always", "never"],
      "When to send `cache_control` marks: on the `anthropic` wire only (`wire`), on `chat` and `responses` too (`always`), or `never`.",
    ),
    cache_ttl: choice(
      ["5m", "1h"],
      "How long Claude keeps a prompt in its cache: `5m` or `1h`. Writing to the cache for `1h` costs twice the input price. Ollama gets `1h` as `keep_alive`.",
    ),
  },
} satisfies Groups;

/** What only one wire reads, by that wire. */
export const WIRE_QUIRKS = {
  responses: {
    reasoning_summary: flag(true, "Ask for a summary of the reasoning."),
    strict_field: flag(true, "Send `strict: false` with each tool. Without it, OpenAI's servers tighten the schema."),
    developer_role: flag(
      false,
      "Keep the role of Codex's `developer` messages in mid-thread. If `false`, they go as user messages.",
    ),
    cache_ttl_field: flag(false, 'With `cache_ttl = "1h"`, also send a top-level `cache_ttl`, which Vercel reads.'),
  },
  chat: {
    assistant_after_tool: flag(false, "Put a short assistant message between a tool result and a user message."),
    tool_messages: flag(
      false,
      "Declare tools that the model loads in mid-thread in a system message, which keeps the cache. Kimi K3 takes this.",
    ),
    tool_stream: flag(false, "Send Z.ai's `tool_stream`, so that a call's arguments arrive as they are written."),
    cache_options: flag(false, 'With `cache_ttl = "1h"`, send `prompt_cache_options`, which Kimi K3 reads.'),
    cumulative_reasoning: flag(false, "Expect each chunk of a reply to repeat all of `reasoning_details` so far."),
  },
  anthropic: {
    effort_messages: flag(false, "Send a change of effort as a message of its own, which keeps the cache."),
    deferred_tools: flag(
      false,
      "Declare tools that the model loads in mid-thread with `defer_loading`, which keeps the cache and signed reasoning valid.",
    ),
    eager_tool_input: flag(
      false,
      "Have a call's arguments arrive as they are written, so that a long call does not look like a stall. It is on for Claude.",
    ),
    drop_stale_thinking: flag(
      false,
      "Ask the provider to drop signed reasoning if the prompt before it has changed, and not to refuse the request.",
    ),
    raw_predict: flag(false, "Put the model in the URL's path and the API version in the body, as Vertex AI demands."),
  },
  native: {
    plain_agent_messages: flag(
      false,
      "Ask OpenAI not to encrypt messages between agents, so that a sub-agent on another provider can read them.",
    ),
  },
} satisfies Groups;

const GROUPS = { ...HOST_QUIRKS, ...REQUEST_QUIRKS, ...WIRE_QUIRKS };

type Specs = Intersection<(typeof GROUPS)[keyof typeof GROUPS]>;
type Intersection<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

/** All groups as one, because the config's tables and a stored `Profile` are flat. */
export const QUIRKS: Specs = Object.assign({}, ...Object.values(GROUPS));

export type Quirks = { [Name in keyof Specs]: Specs[Name]["default"] };

export const DEFAULT_QUIRKS = Object.fromEntries(
  Object.entries(QUIRKS).map(([name, spec]) => [name, spec.default]),
) as Quirks;
