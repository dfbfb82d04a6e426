export interface ErrorSpec {
  /** What happened, as it reads after the provider's name or "Dragoman". */
  cause: string;
  fix: string;
  /** The HTTP status for a client that does not stream. A 400 is sent as a 400 to Codex too, which shows its text. */
  status: number;
  /** It is Dragoman that fails or refuses, and not the provider. */
  isOurs?: boolean;
  /** How often one model is asked in all, while nothing has reached Codex. Default: once. */
  attempts?: number;
  /** It may pass with time, so the same request is sent again after a wait. */
  isPassing?: boolean;
  /** It lasts as a rule, but is waited out if the provider names a short wait. */
  mayPass?: boolean;
  /** The longest wait between two attempts, where the trouble usually lasts longer than a hiccup. */
  longestBackOffMs?: number;
  /** A route moves on to its next model. */
  fallsBack?: boolean;
  /** It follows from what this thread holds, so other threads may fare better. */
  isAboutThread?: boolean;
  /** A code that Codex acts on. Without one, Codex shows the message and stops. */
  codexCode?: "context_length_exceeded" | "rate_limit_exceeded";
}

const REFUSED_HERE = { status: 400, isOurs: true } as const;
const TRANSIENT = { status: 502, attempts: 4, isPassing: true, fallsBack: true } as const;
const THREADS_OWN = { fallsBack: true, isAboutThread: true } as const;
const UNUSABLE = { ...THREADS_OWN, status: 502, attempts: 2 } as const;

const CATALOGUE = {
  bad_request: { ...REFUSED_HERE, cause: "cannot read this request", fix: "send it as Codex does" },
  request_too_large: {
    ...REFUSED_HERE,
    cause: "refused a request that is past a limit",
    fix: "remove the oversized input or start a new thread",
  },
  stateful_request: {
    ...REFUSED_HERE,
    cause: "keeps no state and cannot look up earlier responses or items",
    fix: "send the whole history in input",
  },
  unsupported_endpoint: { ...REFUSED_HERE, cause: "does not serve this endpoint", fix: "turn that Codex feature off" },
  bad_config: { ...REFUSED_HERE, cause: "cannot use its config", fix: "mend that and send your message again" },
  unknown_model: { ...REFUSED_HERE, cause: "does not know this model", fix: "name it as provider/model" },
  context_too_small: {
    ...REFUSED_HERE,
    cause: "cannot fit Codex's prompt and a task in this model's context",
    fix: "give it more and start Codex again, or choose another model",
  },
  unknown_thread: {
    ...REFUSED_HERE,
    cause: "cannot tell which of its models this request's thread is on, so it sent nothing",
    fix: "send a message in the thread first, or name a model for the job in Codex's review_model or Dragoman's [roles]",
  },
  login_not_chosen: {
    ...REFUSED_HERE,
    cause: "sent nothing to your ChatGPT login, because you did not put this thread there",
    fix: "choose another model, or add [providers.chatgpt] to Dragoman's config",
  },
  thread_moved: {
    ...REFUSED_HERE,
    cause: "sent nothing, because Codex reopened this thread with another provider",
    fix: "choose the thread's model with /model or -m, or move it with `dragoman codex resume ID -m MODEL`",
  },
  subagent_not_allowed: {
    ...REFUSED_HERE,
    cause: "sent nothing, because a sub-agent must stay with its thread's provider",
    fix: "start it without a model, or ask the user to add that line at the top of Dragoman's config",
  },
  memories_not_allowed: {
    ...REFUSED_HERE,
    cause: "did not merge Codex's memories, because no provider has had all the threads that they come from",
    fix: "name a provider in memories_may_go_to, at the top of Dragoman's config",
  },
  missing_key: {
    status: 400,
    fallsBack: true,
    cause: "has no API key",
    fix: "set that variable or run `dragoman add`",
  },
  key_command_failed: {
    status: 400,
    fallsBack: true,
    cause: "got no key from its key command",
    fix: "run that command in a terminal, and sign in if it asks",
  },
  key_withheld: {
    status: 400,
    fallsBack: true,
    cause: "asks for a key and was sent none",
    fix: "run `dragoman add` for it, or name it under [providers] in Dragoman's config",
  },
  missing_login: {
    status: 400,
    fallsBack: true,
    cause: "got no ChatGPT login from Codex",
    fix: "run `codex login` and start Codex again",
  },
  too_many_tools: {
    ...THREADS_OWN,
    status: 400,
    cause: "takes fewer tools than Codex declared",
    fix: "turn off an MCP server or raise max_tools",
  },
  foreign_ciphertext: {
    ...THREADS_OWN,
    status: 400,
    cause: "cannot read what OpenAI encrypted",
    fix: "go on with an OpenAI model or start a new thread",
  },
  provider_refused_request: {
    ...THREADS_OWN,
    status: 400,
    mayPass: true,
    cause: "refused the request",
    fix: "check this model's settings or pick another model",
  },
  no_tool_support: {
    status: 400,
    fallsBack: true,
    cause: "takes no tools for this model",
    fix: "start the server with the flags that it names, if any, or set tools_in_prompt = true for the model",
  },
  bad_key: {
    status: 401,
    fallsBack: true,
    mayPass: true,
    cause: "refused the API key",
    fix: "check the key's variable or run `dragoman add`",
  },
  login_refused: {
    status: 401,
    fallsBack: true,
    cause: "refused the ChatGPT login",
    fix: "run `codex login` and start Codex again",
  },
  login_expired: {
    status: 401,
    cause: "refused the ChatGPT login that Codex sent",
    fix: "run `codex login` if Codex cannot renew it",
  },
  forbidden: {
    status: 403,
    fallsBack: true,
    mayPass: true,
    cause: "denied access",
    fix: "check what your account and region may use",
  },
  not_found: {
    status: 404,
    fallsBack: true,
    mayPass: true,
    cause: "has no such model or endpoint",
    fix: "check the model's name, base_url and wire",
  },
  redirected: {
    status: 502,
    fallsBack: true,
    cause: "answered with a redirect",
    fix: "set base_url to its final address",
  },
  out_of_quota: {
    status: 402,
    fallsBack: true,
    mayPass: true,
    cause: "has no quota or credit left",
    fix: "top up the account, wait for its limit to reset or pick another model",
  },
  context_overflow: {
    status: 413,
    codexCode: "context_length_exceeded",
    cause: "found the thread too long",
    fix: "send another message so that Codex compacts, and check context_window",
  },
  rate_limited: {
    ...TRANSIENT,
    status: 429,
    attempts: 8,
    codexCode: "rate_limit_exceeded",
    cause: "is limiting your request rate",
    fix: "wait a moment or pick another model",
  },
  overloaded: { ...TRANSIENT, status: 503, cause: "is overloaded", fix: "try again later or pick another model" },
  context_busy: {
    ...TRANSIENT,
    status: 503,
    attempts: 12,
    longestBackOffMs: 60_000,
    cause: "has its context filled by other requests",
    fix: "try again when they are done, or give the server a larger context",
  },
  model_loading: {
    ...TRANSIENT,
    status: 503,
    // A large model on a slow disk takes half an hour.
    attempts: 900,
    longestBackOffMs: 2000,
    cause: "is still loading its model",
    fix: "try again when it is ready",
  },
  provider_error: { ...TRANSIENT, cause: "failed", fix: "try again later or pick another model" },
  unreachable: { ...TRANSIENT, cause: "cannot be reached", fix: "check base_url, your network and HTTPS_PROXY" },
  stream_cut: { ...TRANSIENT, cause: "broke off its reply", fix: "try again" },
  stalled: {
    ...TRANSIENT,
    status: 504,
    attempts: 2,
    cause: "went silent",
    fix: "try again or raise stall_timeout_seconds",
  },
  unreadable_reply: { ...UNUSABLE, cause: "sent a reply that cannot be read", fix: "check base_url and wire" },
  reply_too_large: {
    ...THREADS_OWN,
    status: 502,
    cause: "sent a reply that is past a limit",
    fix: "ask for the work in smaller parts",
  },
  empty_reply: { ...UNUSABLE, attempts: 3, cause: "sent no answer", fix: "try again or pick another model" },
  endless_reply: { ...UNUSABLE, cause: "kept repeating itself", fix: "try again or pick another model" },
  out_of_output: {
    ...UNUSABLE,
    cause: "reached its output limit before it answered",
    fix: "lower the effort or raise max_output_tokens",
  },
  malformed_call: { ...UNUSABLE, attempts: 3, cause: "could not form a tool call", fix: "try again" },
  no_summary: {
    ...UNUSABLE,
    attempts: 3,
    cause: "gave no usable summary",
    fix: "try again or pick another model",
  },
  off_schema: { ...UNUSABLE, cause: "did not answer in the required format", fix: "try again or pick another model" },
  model_refused: { status: 422, cause: "declined to answer", fix: "reword the request or pick another model" },
  undeclared_tool_call: {
    ...THREADS_OWN,
    status: 422,
    cause: "keeps making tool calls that cannot run",
    fix: "send a message that tells it how to go on, or pick another model",
  },
  no_progress: {
    status: 422,
    isOurs: true,
    cause: "stopped a run that was getting nowhere",
    fix: "send a message that tells the model how to go on",
  },
  limit_reached: {
    status: 402,
    isOurs: true,
    cause: "stopped at a spending limit",
    fix: "raise the limit, or go on with a new message, day or launch",
  },
  provider_limit_reached: {
    status: 402,
    isOurs: true,
    fallsBack: true,
    cause: "stopped at a provider's daily limit",
    fix: "pick another provider, wait until midnight, or raise the limit",
  },
  internal_error: { status: 500, isOurs: true, cause: "hit a bug of its own", fix: "please report it" },
} as const satisfies Record<string, ErrorSpec>;

export type ErrorCode = keyof typeof CATALOGUE;

/** Every way in which a request can fail. */
export const ERRORS: Readonly<Record<ErrorCode, ErrorSpec>> = CATALOGUE;
