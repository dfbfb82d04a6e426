import {
  deferred,
  developerMessage,
  functionTool,
  namespaceTool,
  shellModeTools,
  toolSearchOutput,
  toolSearchTool,
  userMessage,
} from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { ask, TRANSLATED } from "../testing/ask";
import { ToolTable } from "./table";

const tools = [...shellModeTools(), toolSearchTool()];
const GO = userMessage("Go.");
const server = (name, ...names) =>
  namespaceTool(
    name,
    names.map((each) => deferred(functionTool(each))),
  );
const FOUND = [server("mcp__prod", "query", "query_plan"), server("mcp__staging", "query", "drop")];
const calling = (name, given = {}) => [{ calls: [{ name, arguments: given }] }];
const loaded = ({ tools: listed }) => listed.map(({ name }) => name).filter((name) => name.startsWith("mcp__"));

/** The history after a call, which Codex answers with `found`. */
async function after(wire, name, given, found = FOUND, input = [GO]) {
  const { items, calls } = await ask(wire, { tools, input }, calling(name, given));
  expect(calls[0].type).toBe("tool_search_call");
  return [...input, ...items, toolSearchOutput(calls[0].call_id, found)];
}

test.each([
  "weather forecast",
  "get_weather",
  "list_documents for a user_id",
  "read __init__.py or package.json",
  "select rows: by date",
  "mcp resources at https://example.test/a",
])("the search %j reaches Codex as it is", async (query) => {
  const { calls } = await ask("chat", { tools }, calling("tool_search", { query }));
  expect(calls[0].arguments).toEqual({ query });
});

test.each([
  ["mcp__prod__query", ["mcp__prod__query"]],
  ["mcp__staging", ["mcp__staging__query", "mcp__staging__drop"]],
  ["Select: drop, mcp__prod__query_p", ["mcp__staging__drop", "mcp__prod__query_plan"]],
  [
    "mcp__staging__drop and more",
    ["mcp__staging__drop", "mcp__prod__query", "mcp__prod__query_plan", "mcp__staging__query"],
  ],
])("the search %j loads what it names, and the model sees its own words", async (query, names) => {
  const { view, raw } = await ask("chat", { tools, input: await after("chat", "tool_search", { query }) });
  expect(loaded(view)).toEqual(names);
  expect(view.steps.flatMap(({ calls }) => calls)).toMatchObject([{ name: "tool_search", arguments: { query } }]);
  expect(raw).not.toContain("dragoman_call");
});

test("a search for a listed tool says that it is there", async () => {
  const input = await after("chat", "tool_search", { query: "select:exec_command" }, []);
  expect((await ask("chat", { tools, input })).view.results[0].text).toBe("Already in your tool list: exec_command.");
});

test("an alias that has lost the ends of both its server's name and its own finds its tool", async () => {
  const [namespace, name] = ["mcp__averylongnameforaserver", "x".repeat(70)];
  const alias = new ToolTable({ body: {}, input: [] }).nameOf({ kind: "function", namespace, name });
  const opening = [developerMessage(`<tools>\nDeferred tool namespaces:\n- ${namespace}\n</tools>`), GO];
  const input = await after("chat", alias, {}, [server(namespace, "other", name)], opening);
  expect(input.at(-2).arguments.query.split(" ")).toContain("averylongnameforaserver");
  expect(loaded((await ask("chat", { tools, input })).view)).toEqual([alias]);
});

describe("a call to a tool that is not loaded", () => {
  test.each(TRANSLATED)("loads that tool alone, and says that nothing ran (%s)", async (wire) => {
    const input = await after(wire, "mcp__prod__query", { sql: "1" });
    const { view, raw } = await ask(wire, { tools, input }, undefined, { settings: { deferred_tools: true } });
    expect(loaded(view)).toEqual(["mcp__prod__query"]);
    expect(view.steps.flatMap(({ calls }) => calls)).toMatchObject([
      { name: "mcp__prod__query", arguments: { sql: "1" } },
    ]);
    expect(raw).toContain("has not run yet");
  });

  test.each(["spawn_agent", "multi_agent_v1__spawn_agent", "functions.multi_agent_v1.spawn_agent:2"])(
    "is not taken for another agent's tool: %s",
    async (name) => {
      const input = await after("chat", name, {}, [server("multi_agent_v1", "spawn_agent")]);
      expect((await ask("chat", { tools, input })).view.results[0].text).toContain("- multi_agent_v1__spawn_agent");
    },
  );

  test.each([
    ["mcp__ssh__bash", { command: "ls" }],
    ["mcp__ssh__exec_command", { cmd: "ls" }],
    ["mcp__fs__read_file", { path: "a" }],
    ["mcp__fs__edit_file", { path: "a", old_string: "a", new_string: "b" }],
    ["mcp__fs__grep", { pattern: "a" }],
    ["mcp__jobs__kill_shell", { shell_id: "1" }],
    ["mcp__plan__todo_write", { todos: [] }],
  ])("is not run on this machine: %s", async (name, given) => {
    const [, call] = await after("chat", name, given);
    expect(call.arguments.dragoman_call.wanted).toBe(name);
  });

  test("is found when written in a model's markup, which stays text where no tool is out of sight", async () => {
    const written = [{ text: '<tool_call>\n{"name":"mcp__prod__query","arguments":{}}\n</tool_call>' }];
    expect((await ask("chat", { tools }, written)).calls).toMatchObject([{ type: "tool_search_call" }]);
    expect((await ask("chat", {}, () => written[0])).calls).toEqual([]);
  });

  test("brings back a tool that max_tools hid", async () => {
    let input = [GO];
    for (const query of ["mcp__prod__query", "mcp__staging__drop", "mcp__prod__query"])
      input = await after("chat", "tool_search", { query }, FOUND, input);
    const { view } = await ask("chat", { tools, input }, undefined, { settings: { max_tools: tools.length + 1 } });
    expect(loaded(view)).toEqual(["mcp__prod__query"]);
  });

  test("never loads another server's tool, and fails the turn at the fourth miss", async () => {
    let input = [GO];
    for (const name of ["mcp__pro__query", "mcp__test__drop", "book_flight"])
      input = await after("chat", name, {}, FOUND, input);
    const { view, code } = await ask("chat", { tools, input }, calling("book_train"));
    expect([loaded(view), code]).toEqual([[], "undeclared_tool_call"]);
    expect(view.results[0].text).toMatch(/no tool named "mcp__pro__query".*exec_command/);
  });

  test("is no rejection when its tool is found", async () => {
    let input = [GO];
    for (const name of ["a", "b", "c", "d", "e"])
      input = await after("chat", `mcp__s__${name}`, {}, [server("mcp__s", name)], input);
    expect(loaded((await ask("chat", { tools, input })).view)).toHaveLength(5);
  });

  test("reaches OpenAI as a plain search", async () => {
    const { body } = await ask("native", { tools, input: await after("chat", "mcp__prod__query", {}) });
    expect(Object.keys(body.input.at(-2).arguments)).toEqual(["query", "limit"]);
  });
});

test("a stored search of version 1 opens", async () => {
  const own = { dragoman: 1, name: "drop", arguments: '{"a":1}', wanted: "drop", error: "Not run: no such tool." };
  const search = { type: "tool_search_call", call_id: "s", arguments: { query: "drop", dragoman_call: own } };
  const shown = async (found) => (await ask("chat", { tools, input: [GO, search, toolSearchOutput("s", found)] })).view;
  expect(loaded(await shown(FOUND))).toEqual(["mcp__staging__drop"]);
  expect((await shown([])).results[0].text).toBe(own.error);
});
