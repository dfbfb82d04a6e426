import type { ErrorCode } from "../model/error-catalogue";

/** Codes that settle what an error is. Gateways relay their vendors' errors, so every row holds for every provider. */
export interface KnownCode {
  vendor: string;
  code: RegExp;
  means: ErrorCode;
  /** The HTTP error status that it comes with. Set where another vendor may use the same code for something else. */
  status?: number;
}

/** The first row that fits wins. A number in `base_resp` is written as `base_resp:N`. */
export const KNOWN_CODES: readonly KnownCode[] = [
  { vendor: "Groq", code: /^(?:tool_use_failed|output_parse_failed)$/, means: "malformed_call" },
  { vendor: "Groq", code: /^json_validate_failed$/, means: "off_schema" },
  { vendor: "Groq", code: /^blocked_api_access$/, means: "out_of_quota" },
  { vendor: "Groq", code: /^organization_restricted$/, means: "forbidden" },
  { vendor: "Groq", code: /^model_decommissioned$/, means: "not_found" },

  { vendor: "OpenRouter", code: /^openrouter_(?:key_limit|credits)$/, means: "out_of_quota" },
  { vendor: "LiteLLM", code: /^budget_exceeded$/, means: "out_of_quota" },

  { vendor: "OpenAI", code: /insufficient_quota|credit_balance|spend_limit|billing_hard/, means: "out_of_quota" },
  { vendor: "OpenAI", code: /usage_limit|usage_not_included/, means: "out_of_quota" },
  { vendor: "OpenAI", code: /context_length_exceeded/, means: "context_overflow" },
  { vendor: "OpenAI", code: /content_filter|content_policy|cyber_policy/, means: "model_refused" },
  { vendor: "OpenAI", code: /^invalid_api_key$/, means: "bad_key" },
  { vendor: "OpenAI", code: /^model_not_found$/, means: "not_found" },
  { vendor: "OpenAI", code: /^(?:account_deactivated|unsupported_country\w*)$/, means: "forbidden" },
  { vendor: "Azure", code: /^ResponsibleAIPolicyViolation$/, means: "model_refused" },
  { vendor: "Copilot", code: /^model_max_prompt_tokens_exceeded$/, means: "context_overflow" },

  { vendor: "Anthropic", code: /^(?:billing_error|credits_required)$/, means: "out_of_quota" },
  { vendor: "Anthropic", code: /^request_too_large$/, means: "context_overflow" },

  { vendor: "Google", code: /PerDay|^QUOTA_EXHAUSTED$|^INSUFFICIENT_\w*CREDITS/, means: "out_of_quota" },
  { vendor: "Google", code: /^API_KEY_INVALID$/, means: "bad_key" },
  { vendor: "Google", code: /^MALFORMED_FUNCTION_CALL$/i, means: "malformed_call" },

  { vendor: "Alibaba", code: /arrearage/i, means: "out_of_quota" },
  { vendor: "Alibaba", code: /data_?inspection_?failed/i, means: "model_refused" },

  { vendor: "Moonshot", code: /exceeded_current_quota|^access_terminated_error$/, means: "out_of_quota" },

  { vendor: "OpenCode", code: /UsageLimitError$|^(?:Credits|MonthlyLimit)Error$/, means: "out_of_quota" },
  { vendor: "OpenCode", code: /^ModelError$/, means: "not_found", status: 401 },

  { vendor: "Z.ai", code: /^100[0-4]$/, means: "bad_key", status: 401 },
  { vendor: "Z.ai", code: /^1113$/, means: "out_of_quota" },
  { vendor: "Z.ai", code: /^(?:1304|1308|1309|1310)$/, means: "out_of_quota", status: 429 },
  { vendor: "Z.ai", code: /^(?:1302|1303|1305)$/, means: "rate_limited", status: 429 },
  { vendor: "Z.ai", code: /^1311$/, means: "forbidden", status: 429 },
  { vendor: "Z.ai", code: /^1312$/, means: "overloaded", status: 429 },
  { vendor: "Z.ai", code: /^1211$/, means: "not_found", status: 400 },
  { vendor: "Z.ai", code: /^1261$/, means: "context_overflow" },
  { vendor: "Z.ai", code: /^1301$/, means: "model_refused", status: 400 },

  { vendor: "MiniMax", code: /^(?:base_resp:)?(?:1008|2056)$/, means: "out_of_quota" },
  { vendor: "MiniMax", code: /^base_resp:1002$/, means: "rate_limited" },
  { vendor: "MiniMax", code: /^base_resp:(?:1004|2049)$/, means: "bad_key" },
  { vendor: "MiniMax", code: /^base_resp:102[67]$/, means: "model_refused" },

  { vendor: "llama.cpp", code: /^exceed_context_size_error$/, means: "context_overflow" },
];

/** OpenRouter's 402 while running requests hold the balance. It passes as they end. */
export const IN_FLIGHT_CODE = /in_flight_budget/;
/** Google names a wait of seconds even with a quota for the day. */
export const DAILY_CODE = /PerDay/;

export const RATE_LIMIT_CODE = /rate.?limit|too.?many.?requests|RESOURCE_EXHAUSTED|throttl|slow_down/i;

/** Codes that say no more than an HTTP status does. They stand in for it in an error that came after a 200. */
export const STATUS_OF_CODE: readonly [RegExp, number][] = [
  [/authentication|unauthenticated|unauthorized/i, 401],
  [/permission|forbidden|access.?denied/i, 403],
  [/not.?found/i, 404],
  [/overloaded|unavailable/i, 503],
  [/invalid.?(?:request|argument|prompt|param)|bad.?request|validation/i, 400],
];
