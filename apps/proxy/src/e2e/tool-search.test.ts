import { callTool, codexRequest, fakeModel, faults, findTool, toolSearchTool } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { DONE, together, toolNames } from "../testing/models";
import { TRANSLATED_WIRES, testWithCodex } from "../testing/pairings";
import { startProxied, TOKEN } from "../testing/stack";

const SEARCHING = { mode: "shell-search", mcp: true };
const search = callTool("tool_search", { query: "weather forecast", limit: 1 });
const weather = (city) => callTool("get_weather", { city });
const ranWeather = (city) => ({ name: "get_weather", arguments: { city } });

testWithCodex(
  "a search makes a hidden tool callable for the rest of the thread",
  SEARCHING,
  async ({ provider, codex, turn, shown, results }) => {
    provider.play([
      search,
      together(weather("Oslo"), callTool("exec_command", { cmd: "echo $((6*7))" })),
      DONE,
      weather("Lima"),
      DONE,
    ]);
    await turn();
    await turn("And in Lima?");

    expect(findTool(shown(0), "tool_search").schema.required).toEqual(["query"]);
    expect(toolNames(shown(0)).join()).not.toContain("get_weather");
    expect(shown(0).hostedTools).toEqual([]);
    expect(toolNames(shown(-1)).join()).not.toContain("get_picture");
    expect(shown(-1).steps.flatMap(({ calls }) => calls)[0]).toMatchObject({
      name: "tool_search",
      arguments: { query: "weather forecast", limit: 1 },
    });
    expect(codex.mcpCalls()).toEqual([ranWeather("Oslo"), ranWeather("Lima")]);
    expect(results()).toEqual(
      [/get_weather/, /answered.*Oslo/, /^42$/m, /answered.*Lima/].map((text) => expect.stringMatching(text)),
    );
  },
);

testWithCodex("a search works when the provider answers with JSON", SEARCHING, async ({ provider, codex, turn }) => {
  provider.play([(view) => faults.jsonReply(search(view)), weather("Oslo"), DONE]);
  await turn();
  expect(codex.mcpCalls()).toEqual([ranWeather("Oslo")]);
});

testWithCodex(
  "a gateway's own name and namespace are kept",
  { ...SEARCHING, wires: ["responses"] },
  async ({ provider, codex, turn }) => {
    provider.play([search, { calls: [{ namespace: "mcp__demo", ...ranWeather("Oslo") }] }, DONE]);
    await turn();
    expect(codex.mcpCalls()).toEqual([ranWeather("Oslo")]);
  },
);

testWithCodex(
  "OpenAI gets the native search type",
  { ...SEARCHING, wires: ["native"] },
  async ({ provider, codex, turn, shown }) => {
    provider.play([search, weather("Oslo"), DONE]);
    await turn();

    expect(provider.requests[0].body.tools).toContainEqual(
      expect.objectContaining({ type: "tool_search", execution: "client" }),
    );
    expect(provider.requests[1].body.input.slice(-2)).toMatchObject([
      { type: "tool_search_call" },
      { type: "tool_search_output" },
    ]);
    expect(shown(0).hostedTools).toEqual(["web_search"]);
    expect(codex.mcpCalls()).toEqual([ranWeather("Oslo")]);
  },
);

testWithCodex(
  "hosted web search stays beside the search function",
  { ...SEARCHING, wires: ["responses"], dragoman: { provider: { web_search: "indexed" } } },
  async ({ provider, codex, turn, shown }) => {
    provider.play([search, weather("Oslo"), DONE]);
    await turn();
    expect([shown(0).hostedTools, shown(-1).hostedTools]).toEqual([["web_search"], ["web_search"]]);
    expect(codex.mcpCalls()).toEqual([ranWeather("Oslo")]);
  },
);

test.for(TRANSLATED_WIRES)("a client that does not stream gets a tool_search_call (%s)", async (wire, context) => {
  const { url } = await startProxied(context, { wire, script: [search] });
  const response = await fetch(`${url}/v1/responses`, {
    method: "POST",
    headers: { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" },
    body: JSON.stringify(codexRequest({ model: fakeModel(wire), stream: false, tools: [toolSearchTool()] })),
  });
  expect((await response.json()).output).toContainEqual(
    expect.objectContaining({
      type: "tool_search_call",
      execution: "client",
      arguments: { query: "weather forecast", limit: 1 },
    }),
  );
});
