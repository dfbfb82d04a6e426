import { functionTool, namespaceTool, toolSearchTool } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { CallGuard } from "../guards/calls/call-guard";
import { ToolTable } from "./table";

const SERVICES = { search: false, pages: false, pictures: false, sight: true };
const GOALS = ["get_goal", "create_goal", "update_goal"];
const OCCASIONAL = [...GOALS, "request_user_input", "list_agent_models"];
const TOOLS = [toolSearchTool(), ...OCCASIONAL.map((name) => functionTool(name))];

const said = (text) => ({ role: "user", content: [{ type: "input_text", text }] });
const search = (query, tools = []) => [
  { type: "tool_search_call", call_id: query, arguments: { query } },
  { type: "tool_search_output", call_id: query, tools },
];
const tableOf = (input, tools = TOOLS, most = 0) =>
  new ToolTable({ body: { tools }, input }, most, undefined, SERVICES);
const listed = (...given) => tableOf(...given).callable.map(({ name }) => name);

test.each([
  [[said("My goal is a faster build.")], []],
  [[said("Call update_goal when you are done.")], GOALS],
  [search("set a goal"), GOALS],
  [search("ask the user"), ["request_user_input"]],
  [search("task runner"), []],
  [search("delegate", [functionTool("spawn_agent")]), ["spawn_agent", "list_agent_models"]],
])("a tool is listed once it is needed %#", (input, names) => {
  expect(listed(input)).toEqual(["tool_search", ...names]);
});

test("a tool keeps the place that it first got", () => {
  const input = [...search("goal"), ...search("weather", [functionTool("weather")]), said("Use update_goal.")];
  expect(listed(input)).toEqual(["tool_search", ...GOALS, "weather"]);
  expect(tableOf(input).named("update_goal").isFound).toBe(true);
});

test("nothing is held back that no search could find, that is a server's, or that any mode may use", () => {
  expect(listed([], TOOLS.slice(1))).toEqual(OCCASIONAL);
  const ask = { ...functionTool("request_user_input"), description: "Only available in Default or Plan mode." };
  const tools = [toolSearchTool(), namespaceTool("mcp__okr", [functionTool("get_goal")]), ask];
  expect(listed([], tools)).toEqual(["tool_search", "get_goal", "request_user_input"]);
});

test.each([[[]], [[said("Use get_goal.")]], [search("goal")]])("with no room in the list, a call runs %#", (input) => {
  const table = tableOf(input, TOOLS, 1);
  const { tool } = new CallGuard(table, "").judge({ id: "c", name: "functions.get_goal", arguments: "{}" });
  expect([table.callable.length, tool.name]).toEqual([1, "get_goal"]);
});
