import { shellModeTools, webSearchTool } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { ask, httpError, profileOf } from "../testing/ask";
import { classifyHttpError } from "../wires/classify-error";

const DONE = { text: "Done." };
const SOON = { "retry-after": "2" };
const coded = (message, more) => ({ error: { message, ...more } });

test.each([
  [429, coded("hour allocated quota exceeded.", { code: "throttling" }), "out_of_quota"],
  [429, coded("month allocated quota exceeded.", { code: "throttling" }), "out_of_quota"],
  [422, coded("No.", { type: "budget_exceeded" }), "out_of_quota"],
  [400, "Budget has been exceeded! Current cost: 11, Max budget: 10", "out_of_quota"],
  [403, coded("No.", { metadata: { limit_source: "openrouter_key_limit" } }), "out_of_quota"],
  [403, "Key limit exceeded (total limit).", "out_of_quota"],
  [400, "Your team's budget is exhausted.", "out_of_quota"],
  [429, "Error: monthly budget exceeded", "out_of_quota"],
  [400, "The workspace research-1 has been disabled.", "forbidden"],
  [400, "qwen3-thinking does not support tools", "no_tool_support"],
  [400, "Your quota is exhausted.", "out_of_quota"],
  [429, "Your subscription has expired.", "out_of_quota"],
  [400, "This organization has been disabled.", "forbidden"],
  [429, "Your account org-12 is suspended.", "forbidden"],
  [400, "User location is not supported for the API use.", "forbidden"],
  [401, "Workspace is not authorized in this region.", "forbidden"],
  [400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set', "no_tool_support"],
  [500, "tools param requires --jinja flag", "no_tool_support"],
  [400, "library/gemma:2b does not support tools", "no_tool_support"],
  [404, "No endpoints found that support tool use. See the guide.", "no_tool_support"],
  [400, "`tool calling` is not supported with this model", "no_tool_support"],
  [400, "acme/big is not a valid model ID", "not_found"],
  [400, "The model `big` does not exist.", "not_found"],
])("%i %j costs one request, as %s", async (status, body, expected) => {
  const tools = [...shellModeTools(), webSearchTool()];
  const settings = { web_search: "indexed" };
  const { code, sent } = await ask("responses", { tools }, () => httpError(status, body), { settings });
  expect([code, sent.length]).toEqual([expected, 1]);
});

test.each([
  [429, "concurrency allocated quota exceeded.", "rate_limited"],
  [429, "Allocated quota exceeded, please increase your quota limit.", "rate_limited"],
  [429, "Your budget is exhausted: 60 requests per minute.", "rate_limited"],
  [429, "Your account is blocked temporarily.", "rate_limited"],
  [429, "Your account is blocked for sending too many requests.", "rate_limited"],
  [500, "GPU memory budget exceeded.", "provider_error"],
  [400, "Input budget exceeded: the maximum context length is 8192.", "context_overflow"],
  [503, "The service is unavailable in this region.", "overloaded"],
  ...[
    "The thinking budget exceeded the maximum.",
    "Image budget exceeded.",
    "Extended thinking is not available in this region.",
    "service_tier 'priority' is not supported in your region.",
    "Unsupported location for cache_control.",
    "JSON mode does not support function calling.",
    "`response_format` does not support tools.",
    "Web search is not available in your region.",
    "Reasoning summaries are disabled for this organization.",
    "This model does not support tool_choice.",
    "This model does not support tools with reasoning_effort.",
    "Parallel tool calls are not supported.",
    "Tool use with function calling is unsupported",
    "Function calling is not supported with a response schema.",
    "Invalid model parameter: temperature",
    "The model signature was not found.",
  ].map((said) => [400, said, "provider_refused_request"]),
])("%i %j only looks like one that lasts", (status, said, code) => {
  expect(classifyHttpError(status, JSON.stringify(coded(said)), new Headers(), 0).code).toBe(code);
});

test.each([
  [402, "Insufficient balance.", SOON, "out_of_quota"],
  [403, "Try again in 2 seconds.", {}, "forbidden"],
  [404, "Not deployed yet.", SOON, "not_found"],
  [400, "Busy; retry after 2s.", {}, "provider_refused_request"],
])("%i %j is waited out, and keeps its class if it lasts", async (status, said, headers, code) => {
  const refusal = httpError(status, said, headers);
  const { text, waits, sent } = await ask("chat", {}, [refusal, DONE]);
  expect([text, sent[1].raw]).toEqual(["Done.", sent[0].raw]);
  expect(waits).toEqual([expect.toSatisfy((wait) => wait >= 2000)]);
  const lasting = await ask("chat", {}, () => refusal);
  expect([lasting.code, lasting.waits.length]).toEqual([code, 3]);
});

test("a wait that a refusal only repeats from the request is none", async () => {
  const refusal = httpError(400, "Invalid value: 'then wait 45 seconds'. Expected an object.");
  const { text, waits } = await ask("chat", { instructions: "Deploy, then wait 45 seconds" }, [refusal, DONE]);
  expect([text, waits.filter(Boolean)]).toEqual(["Done.", []]);
});

test("a balance that running requests hold is waited for, though the wait that is named is long", async () => {
  const body = coded("Add credits.", { metadata: { reason: "in_flight_budget_exhausted" } });
  const { text, waits } = await ask("chat", {}, [httpError(402, body, { "retry-after": "120" }), DONE]);
  expect([text, waits.length]).toEqual(["Done.", 1]);
});

test.each([
  [429, coded("No.", { details: [{ violations: [{ quotaId: "RequestsPerDay" }] }, { retryDelay: "13s" }] }), {}],
  [402, "Your credit renews in 3 days.", SOON],
  [402, "Insufficient balance.", { "x-ratelimit-reset": "2" }],
])("%i %j with %j names no wait that would help", async (status, body, headers) => {
  const { code, sent } = await ask("chat", {}, () => httpError(status, body, headers));
  expect([code, sent.length]).toEqual(["out_of_quota", 1]);
});

test("a refused login is not called a key, and a route moves on", async () => {
  const login = profileOf("native", { auth: "codex-login" });
  const refusal = httpError(401, "Unauthorized");
  const { failure } = (await ask("native", {}, () => refusal, { profiles: [login] })).result;
  expect([failure.status, failure.message]).toEqual([401, expect.stringContaining("codex login")]);
  expect(failure.message).not.toMatch(/key/i);
  expect((await ask("native", {}, [refusal, DONE], { profiles: [login, profileOf("chat")] })).text).toBe("Done.");
});
