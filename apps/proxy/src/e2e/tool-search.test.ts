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

const raw = (name, input) => ({ calls: [{ name, arguments: input }] });
// Codex 0.144 shortens this name itself, and for 0.177 Dragoman does.
const longName = (version) =>
  `mcp__demo__translate_${"very_".repeat(6)}${version === "0.144.0" ? "_ed011877df0d" : "ver_vjfm2n9n6"}`;
const namesIn = (result) => [...result.matchAll(/^- (\S+):/gm)].map(([, name]) => name).sort();

testWithCodex(
  "a search finds tools by the names that the model is shown",
  { ...SEARCHING, wires: ["chat"] },
  async ({ provider, turn, results, version }) => {
    const long = longName(version);
    const [exec, picture, forecast] = ["exec", "get_picture", "get_weather"].map((name) => `mcp__demo__${name}`);
    const searches = {
      [long]: [long],
      [forecast]: [forecast],
      "mcp__demo.get_weather": [forecast],
      mcp_demo_get_weather: [forecast],
      mcp__demo: [exec, picture, forecast, long],
      mcp__demo__translate: [long],
      [`select:${picture},get_weather`]: [picture, forecast],
      [`"${exec}", \`multi_agent_v1__wait_agent\``]: [exec, "multi_agent_v1__wait_agent"],
      multi_agent_v1: expect.arrayContaining(["multi_agent_v1__spawn_agent", "multi_agent_v1__close_agent"]),
    };
    const calls = Object.keys(searches).map((query) => ({ name: "tool_search", arguments: { query } }));
    provider.play([{ calls }, DONE]);
    await turn();
    expect(results().map(namesIn)).toEqual(Object.values(searches));
  },
);

testWithCodex(
  "after a compaction, a call to a tool that was found before loads it again",
  { ...SEARCHING, config: { model_auto_compact_token_limit: 50_000 } },
  async ({ provider, codex, turn, shown, results }) => {
    let name = "";
    const again = () => raw(name, { city: "Lima" });
    provider.play([
      callTool("tool_search", { query: "translates a phrase or forecast" }),
      (view) => {
        name = findTool(view, "get_weather").name;
        return { ...weather("Oslo")(view), usage: { input: 90_000, output: 10 } };
      },
      { text: "The forecast for Oslo was fetched with the weather tool, and Lima is next. ".repeat(8) },
      again,
      again,
      DONE,
    ]);
    await turn();
    expect(toolNames(shown(3))).not.toContain(name);
    expect(shown(-1).steps.flatMap(({ calls }) => calls)).toMatchObject([{ name }, { name }]);
    expect(results().join()).not.toContain("no tool");
    expect(codex.mcpCalls()).toEqual([ranWeather("Oslo"), ranWeather("Lima")]);
  },
);

testWithCodex(
  "in code mode, a call to a tool that exec does not list gives its declaration",
  { mode: "code-only", catalog: { supports_search_tool: true }, mcp: true, wires: ["chat"] },
  async ({ provider, codex, results, version }) => {
    provider.play([
      raw("mcp__demo__get_weather", { city: "Oslo" }),
      raw(longName(version), {}),
      raw("exec", { input: 'await tools.get_weather({ city: "Oslo" })' }),
      ...Array(4).fill(raw("book_flight", {})),
    ]);
    const run = await codex.exec("Go.");
    expect(results().slice(0, 4)).toEqual(
      [
        /^Not run: .*await tools\.mcp__demo__get_weather\(.*city: string/s,
        /await tools\.mcp__demo__translate_.*phrase: string/s,
        /Hint: .*ALL_TOOLS\.filter/,
        /^Not run: there is no tool named "book_flight"/,
      ].map((text) => expect.stringMatching(text)),
    );
    expect([provider.requests.length, codex.mcpCalls()]).toEqual([7, []]);
    expect(run.failure).toContain("book_flight");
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
