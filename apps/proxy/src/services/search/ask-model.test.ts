import { expect, test } from "vitest";
import { LIVE, PAGE, presetConfig, QUERY, refuse, startSearch, stream } from "../../testing/search";

const TEXT = "Nine herons nest at the weir.";
const REDIRECT = "https://search.example/grounding-api-redirect/abc";
const GEMINI_PATH = "/v1beta/models/gemini-3-flash:streamGenerateContent";

const block = (index, content_block, ...deltas) => [
  { type: "content_block_start", index, content_block },
  ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
  { type: "content_block_stop", index },
];
const anthropic = stream(
  { type: "message_start", message: { usage: { input_tokens: 70 } } },
  ...block(0, { type: "server_tool_use", id: "s1", name: "web_search", input: { query: "herons" } }),
  ...block(1, { type: "web_search_tool_result", tool_use_id: "s1", content: [{ url: PAGE, title: "Census" }] }),
  ...block(2, { type: "text", text: "Nine." }, { type: "citations_delta", citation: { url: PAGE, cited_text: TEXT } }),
  { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 5 } },
  { type: "message_stop" },
);
const gemini = (groundingMetadata) =>
  stream({
    candidates: [{ content: { parts: [{ text: TEXT }] }, finishReason: "STOP", groundingMetadata }],
    usageMetadata: { promptTokenCount: 70, candidatesTokenCount: 5 },
  });
const grounded = gemini({
  webSearchQueries: ["herons"],
  groundingChunks: [
    { web: { uri: REDIRECT, title: "birds.example" } },
    { web: { uri: `${REDIRECT}2`, title: "other.example" } },
  ],
  groundingSupports: [{ segment: { text: "Nine herons" }, groundingChunkIndices: [0] }],
});
const message = {
  type: "message",
  content: [{ type: "output_text", text: TEXT, annotations: [{ type: "url_citation", url: PAGE }] }],
};
const responses = stream({
  type: "response.completed",
  response: { status: "completed", output: [message], usage: { input_tokens: 70, output_tokens: 5 } },
});
const chat = stream({
  choices: [
    {
      delta: { content: "Nine.", annotations: [{ url_citation: { url: PAGE, content: TEXT } }] },
      finish_reason: "stop",
    },
  ],
  usage: { prompt_tokens: 70, completion_tokens: 5 },
});

test.each([
  ["anthropic/claude-opus-5-5", "", "/v1/messages", anthropic, "web_search_20250305", PAGE],
  ["deepseek/deepseek-flash", "/v1", "/anthropic/v1/messages", anthropic, "web_search_20250305", PAGE],
  ["gemini/gemini-3-flash", "", GEMINI_PATH, grounded, "googleSearch", REDIRECT],
  [
    "gemini/gemini-2.5-pro",
    "",
    "/v1beta/models/gemini-2.5-pro:streamGenerateContent",
    grounded,
    "googleSearch",
    REDIRECT,
  ],
  ["xai/grok-5", "/v1", "/v1/responses", responses, '"web_search"', PAGE],
  ["openai/gpt-4.1", "/v1", "/v1/responses", responses, '"web_search"', PAGE],
  [
    "openrouter/z-ai/glm-5",
    "/v1",
    "/v1/chat/completions",
    chat,
    '"openrouter:web_search","parameters":{"engine":"exa"}',
    PAGE,
  ],
])("%s searches for its own thread", async (model, base, path, reply, tool, url) => {
  const { run, requests, traces } = await startSearch(
    presetConfig(model.split("/")[0], base),
    { [path]: reply },
    model,
  );
  const { output } = await run(QUERY, reply === responses ? LIVE : {});
  expect(output).toContain(url);
  expect(output).toContain(TEXT);
  expect(requests.map(({ body }) => [body.includes(tool), body.includes("secret")])).toEqual([[true, false]]);
  expect(traces).toMatchObject([{ role: "search", usage: { inputTokens: 70, outputTokens: 5 }, notes: [] }]);
});

const withRole = (url) =>
  `${presetConfig("gemini")(url)}\n${presetConfig("anthropic")(url)}\n[roles]\nsearch = "gemini/gemini-3-flash"`;

test("roles.search comes before the thread's provider, and redirects are filtered by their sites", async () => {
  const { run } = await startSearch(withRole, { [GEMINI_PATH]: grounded }, "anthropic/claude-opus-5-5");
  const { output, results } = await run(QUERY, { filters: { allowed_domains: ["birds.example"] } });
  expect(results).toMatchObject([{ url: REDIRECT, snippet: "Nine herons" }]);
  expect(output).not.toContain("weir");
});

test.each([
  [gemini(undefined), "made no search"],
  [gemini({ webSearchQueries: ["herons"] }), "named no source"],
  [refuse(429, '{"error":{"status":"RESOURCE_EXHAUSTED"}}'), "this account has no search"],
  [refuse(400, '{"error":{"message":"Search is turned off"}}'), "turned off"],
])("a model that does not search is a failure: %#", async (reply, words) => {
  const { status, output } = await (await startSearch(withRole, { [GEMINI_PATH]: reply })).run();
  expect([status, output]).toEqual([200, expect.stringMatching(`gemini/gemini-3-flash.*${words}`)]);
  expect(output).not.toContain(TEXT);
});

const asRole = (model, table) => (url) => `${table(url)}\n[roles]\nsearch = "${model}"`;

test.each([
  ["xai/grok-5", presetConfig("xai")],
  ["openai/gpt-4.1", presetConfig("openai")],
  ["any/model", asRole("openai/gpt-6", presetConfig("openai"))],
  ["any/model", asRole("host/model", (url) => `${presetConfig("host")(url)}\nwire = "responses"`)],
])("a search that can open pages is asked only with live access: %#", async (model, config) => {
  const { run, requests } = await startSearch(config, { "/responses": responses }, model);
  for (const external_web_access of [false, "indexed", undefined]) {
    expect((await run(QUERY, { external_web_access })).output).toContain("--search");
  }
  expect(requests).toEqual([]);
  expect((await run(QUERY, LIVE)).output).toContain(TEXT);
});

test.each([
  ["groq/llama", presetConfig("groq")],
  ["gemini/gemma-4", presetConfig("gemini")],
  ["zai/glm-5", (url) => `${presetConfig("zai")(url)}\nweb_search = "none"`],
  ["gpt-6", (url) => `[providers.chatgpt]\nbase_url = "${url}"`],
])("%s has no back end, so its query goes nowhere", async (model, config) => {
  const { run, requests } = await startSearch(config, {}, model);
  expect((await run()).output).toContain("no web search");
  expect(requests).toEqual([]);
});
