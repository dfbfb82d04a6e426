import { expect, onTestFinished, test, vi } from "vitest";
import { classifyHttpError } from "./classify-error";

const classify = (status, body, headers) =>
  classifyHttpError(
    status,
    JSON.stringify(typeof body === "string" ? { error: { message: body } } : body),
    new Headers(headers),
    0,
  );
const quota = (quotaId) => ({
  error: {
    status: "RESOURCE_EXHAUSTED",
    message: "You exceeded your current quota.",
    details: [{ violations: [{ quotaId }] }, { retryDelay: "13s" }],
  },
});

test.each([
  [429, { error: { type: "insufficient_quota", message: "No." } }, "out_of_quota"],
  [429, { error: { code: "project_spend_limit_exceeded" } }, "out_of_quota"],
  [429, { error: { code: "1113", message: "Please recharge." } }, "out_of_quota"],
  [400, "Your credit balance is too low", "out_of_quota"],
  [500, "insufficient balance (1008)", "out_of_quota"],
  [429, quota("RequestsPerDayPerProject"), "out_of_quota"],
  [429, quota("RequestsPerMinutePerProject"), "rate_limited"],
  [429, "Too many tokens per minute. Reduce the length of the messages.", "rate_limited"],
  [400, [{ error: { message: "API key not valid." } }], "bad_key"],
  [502, "upstream request throttled", "provider_error"],
  [400, "Invalid schema for function get_usage_limit", "provider_refused_request"],
  [403, "Not in your region.", "forbidden"],
  [404, "No such model.", "not_found"],
  [307, "", "redirected"],
  [529, "Busy.", "overloaded"],
  [408, "Timeout.", "provider_error"],
  [400, { error: { code: "content_filter" } }, "model_refused"],
  [422, { object: "error", message: { detail: [{ msg: "Extra inputs" }] } }, "provider_refused_request"],
  [413, {}, "context_overflow"],
  [500, { error: { type: "exceed_context_size_error" } }, "context_overflow"],
  [400, { error: { code: 1261 } }, "context_overflow"],
  [
    400,
    { error: { message: "Provider returned error", metadata: { raw: '{"error":{"message":"prompt is too long"}}' } } },
    "context_overflow",
  ],
  ...[
    "This model's maximum context length is 8192 tokens",
    "The input token count (12) exceeds the maximum number of tokens allowed",
    "maximum prompt length is 131072",
    "Please reduce the length of the messages",
    "Your request exceeded model token limit",
    "context window exceeds limit",
    "Range of input length should be [1, 30720]",
    "is longer than the model's context length",
    "Input is too long for requested model",
    "is greater than the context length",
    "Prompt too large for model",
  ].map((message) => [400, message, "context_overflow"]),
])("%i %j is %s", (status, body, code) => {
  expect(classify(status, body).code).toBe(code);
});

test.each([
  ["x", { "retry-after-ms": "250", "retry-after": "9" }, 250],
  ["x", { "retry-after": "Thu, 01 Jan 1970 00:00:30 GMT" }, 30_000],
  ["x", { "retry-after": "0" }, 0],
  ["x", { "retry-after": "soon" }, undefined],
  ["Please try again in 1m2.5s.", {}, 62_500],
  [quota("PerMinute"), {}, 13_000],
])("the wait in %j %j is %s", (body, headers, wait) => {
  expect(classify(429, body, headers).facts.retryAfterMs).toBe(wait);
});

test("a stack trace loses its frames", () => {
  const { detail } = classify(
    500,
    'Error: boom\n    at run (/srv/app.js:1:1)\nTraceback (most recent call last):\n  File "a.py", line 1\n    f()',
  );
  expect(detail.trim()).toBe("Error: boom");
});

const coded = (code, message = "No.", more = {}) => ({ error: { code, message, ...more } });

test.each([
  [
    429,
    coded("insufficient_quota", "You exceeded your current quota: https://a.test/error-code#token-limit"),
    "rate_limited",
  ],
  [429, coded("insufficient_quota", "Free quota exceeded: https://a.test/error-code#token-limit"), "out_of_quota"],
  [400, "total message size 2100954 exceeds limit 2097152", "context_overflow"],
  [401, "Your plan supports only 256K context", "context_overflow"],
  [400, "decoded body exceeds 1000 bytes", "context_overflow"],
  [400, "Input length 9 exceeds the maximum allowed input length of 8 tokens", "context_overflow"],
  [400, "prompt token count of 9 exceeds the limit of 8", "context_overflow"],
  [400, "max_tokens exceeds the limit of 8192 tokens", "provider_refused_request"],
  [403, coded("access_terminated_error", "You reached your concurrent request limit."), "rate_limited"],
  [400, "tools: count of 200 exceeds the limit of 128", "provider_refused_request"],
  [400, "image dimensions exceed max allowed size for many-image requests: 2000 pixels", "provider_refused_request"],
  [500, "Too many images in request", "provider_refused_request"],
  [413, "Too many images in request", "context_overflow"],
  [403, "You've reached your usage limit for this billing cycle.", "out_of_quota"],
  [403, { code: "Denied", error: "Your team has used all available credits." }, "out_of_quota"],
  [400, "You have reached your specified API usage limits.", "out_of_quota"],
  [429, coded("1310"), "out_of_quota"],
  [429, coded("1302"), "rate_limited"],
  [
    429,
    { error: { type: "rate_limit_error", details: { error_code: "enforced_spend_limit_reached" } } },
    "out_of_quota",
  ],
  [429, "Rate limit exceeded: free-models-per-day", "out_of_quota"],
  [429, { error: { type: "GoUsageLimitError" } }, "out_of_quota"],
  [401, { error: { type: "ModelError", message: "Model x not supported" } }, "not_found"],
  [413, coded("rate_limit_exceeded", "Too large on tokens per minute"), "rate_limited"],
  [413, coded("rate_limit_exceeded", "(TPM): Limit 6000, Requested 9000"), "out_of_quota"],
  [402, "Use fewer max_tokens. You can only afford 3000.", "out_of_quota"],
  [400, "Could not decode the compaction blob", "provider_refused_request"],
  [400, "Content Exists Risk", "model_refused"],
  [403, "This model requires moderation. Your input was flagged for violence.", "model_refused"],
  [400, coded("tool_use_failed", "No.", { failed_generation: "prompt is too long" }), "malformed_call"],
  [500, { error: "error parsing tool call: raw='insufficient balance', err=x" }, "malformed_call"],
  [400, "messages[2]: failed to parse tool call arguments", "provider_refused_request"],
  [422, { detail: [{ msg: "Extra inputs", input: "prompt is too long" }] }, "provider_refused_request"],
  [400, "[{'type': 'x', 'loc': (), 'msg': 'No', 'input': 'insufficient balance'}]", "provider_refused_request"],
])("%i %j is judged as %s", (status, body, code) => {
  expect(classify(status, body).code).toBe(code);
});

test.each([
  ["Slow down.", { "retry-after": "7200" }, "out_of_quota"],
  ["Slow down.", { "retry-after": "90" }, "rate_limited"],
  ["Slow down.", { "x-ratelimit-reset-requests": "5h2m", "x-ratelimit-remaining-requests": "0" }, "out_of_quota"],
  ["Slow down.", { "x-ratelimit-reset-requests": "5h2m", "x-ratelimit-remaining-requests": "90" }, "rate_limited"],
  ["Slow down.", { "x-ratelimit-reset": "1900000000" }, "out_of_quota"],
  [coded("x", "No.", { resets_in_seconds: 9000 }), {}, "out_of_quota"],
  ["Try again in 3 hours.", {}, "out_of_quota"],
  ["It resets at 1970-01-03T00:00:00Z.", {}, "out_of_quota"],
  ["Limit for model-8h reached, see https://a.test/day", {}, "rate_limited"],
  ["Your 5-hour allowance is used.", {}, "out_of_quota"],
  ["Weekly allowance used.", {}, "out_of_quota"],
  [coded("daily_limit_exceeded"), {}, "out_of_quota"],
  ["Limit of tokens per day. Try again in 2s.", {}, "rate_limited"],
  ["20 requests per minute. Upgrade for higher daily limits.", {}, "rate_limited"],
])("the 429 %j with %j is %s", (body, headers, code) => {
  expect(classify(429, body, headers).code).toBe(code);
});

const WEEKLY_SPENT = {
  "x-codex-primary-used-percent": "40",
  "x-codex-primary-reset-after-seconds": "600",
  "x-codex-secondary-used-percent": "100",
  "x-codex-secondary-reset-after-seconds": "9000",
};

test.each([
  [429, coded("usage_limit_reached", "No.", { resets_at: 1_800_009_000, resets_in_seconds: 9000 }), {}, 9000],
  [429, coded("usage_limit_reached", "No.", { resets_in_seconds: 300 }), {}, 300],
  [429, coded("usage_limit_reached", "No."), WEEKLY_SPENT, 9000],
  [429, "Slow down.", { "retry-after": "600" }, 600],
  [429, "Slow down.", { "anthropic-ratelimit-unified-reset": "1800009000" }, 9000],
  [429, "It resets at 2027-01-15T18:30:00+08:00.", {}, 9000],
  [429, "It resets at 2027-01-20 18:30:00.", {}, undefined],
  [429, "Slow down.", { "retry-after": "1e18" }, undefined],
  [402, "Insufficient balance.", { "x-ratelimit-reset": "90" }, undefined],
])("a %i of %j with %j resets in %s s", (status, body, headers, seconds) => {
  const now = 1_800_000_000_000;
  const text = JSON.stringify(typeof body === "string" ? { error: { message: body } } : body);
  const { resetsAt } = classifyHttpError(status, text, new Headers(headers), now).facts;
  expect(resetsAt).toBe(seconds && now + seconds * 1000);
});

test("the reset is told in local time, and only a balance is to be topped up", () => {
  vi.stubEnv("TZ", "Asia/Tokyo");
  onTestFinished(() => vi.unstubAllEnvs());
  expect(classify(429, "Slow down.", { "retry-after": "7190" }).message).toContain(
    "; wait until its limit resets, on Jan 1 at 11:00 GMT+9, or pick another model.",
  );
  const spent = classify(402, "No.");
  expect(spent.message).toContain("top up");
  expect(spent.with({ isPlan: true }).message).not.toContain("top up");
});
