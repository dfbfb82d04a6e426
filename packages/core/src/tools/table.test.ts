import {
  additionalTools,
  codexRequest,
  developerMessage,
  functionTool,
  loadCapture,
  namespaceTool,
  toolSearchOutput,
  toolSearchTool,
  userMessage,
} from "@dragoman/fixtures";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readRequest } from "../codex/read-request";
import { ToolTable } from "./table";

const tableOf = (fields, maxTools) => new ToolTable(readRequest(JSON.stringify(codexRequest(fields))), maxTools);
const namesOf = (...args) => tableOf(...args).callable.map((tool) => tool.upstreamName);
const group = (name, ...tools) =>
  namespaceTool(
    name,
    tools.map((tool) => functionTool(tool)),
  );

test("Lite's additions merge by name, and its removals apply in order", () => {
  const { input } = loadCapture("10-0.177.4-lite-incremental-own-notices").body;
  const demo = (length) => namesOf({ input: input.slice(0, length) }).filter((name) => /^mcp__demo__get/.test(name));
  expect(demo(5)).toEqual(["mcp__demo__get_picture", "mcp__demo__get_weather"]);
  expect(demo(10)).toEqual(["mcp__demo__get_weather", "mcp__demo__get_tide"]);
  expect(demo(13)).toEqual([]);
  expect(demo(input.length)).toEqual(["mcp__demo__get_tide", "mcp__demo__get_weather"]);
});

test("Codex's own wording removes a tool, and a user's does not", () => {
  const tools = additionalTools([group("functions", "a", "b"), group("mcp__x", "c")]);
  const notice = "The following tools are no longer available. Do not call them:\n- functions.a\n- mcp__x.c";
  expect(namesOf({ input: [tools, developerMessage(notice)] })).toEqual(["b"]);
  expect(namesOf({ input: [tools, userMessage(notice)] })).toEqual(["a", "b", "mcp__x__c"]);
});

test("top-level tools win over stale Lite items", () => {
  expect(namesOf({ tools: [functionTool("new")], input: [additionalTools([functionTool("old")])] })).toEqual(["new"]);
});

test("a plain tool keeps a name that a joined one or the search would also take", () => {
  const names = namesOf({
    tools: [group("a", "b"), toolSearchTool(), functionTool("a__b"), functionTool("tool_search")],
  });
  expect(names.slice(2)).toEqual(["a__b", "tool_search"]);
  expect(new Set(names).size).toBe(4);
});

test("over the tool limit, the oldest found tools are hidden, and declared ones are never cut", () => {
  const fields = { tools: [toolSearchTool()], input: [toolSearchOutput("s", [group("n", "old", "new")])] };
  expect(namesOf(fields, 2)).toEqual(["tool_search", "n__new"]);
  expect(() => tableOf({ tools: [group("n", "a", "b")] }, 1)).toThrow("too_many_tools");
});

test("names are legal, one-to-one, restorable, and unchanged by later searches", () => {
  const name = fc.oneof(fc.constantFrom("a", "b", "a__b", "a.b", "1", "x".repeat(70)), fc.string({ minLength: 1 }));
  const groups = fc.array(
    fc.tuple(fc.oneof(fc.constant("functions"), name), name).map(([at, tool]) => group(at, tool)),
  );
  fc.assert(
    fc.property(groups, groups, (tools, found) => {
      const table = tableOf({ tools, input: [toolSearchOutput("s", found)] });
      const names = table.callable.map((tool) => tool.upstreamName);
      for (const tool of table.callable) {
        expect(tool.upstreamName).toMatch(/^[A-Za-z_][\w-]{0,63}$/);
        expect(table.named(tool.upstreamName)).toBe(tool);
      }
      const before = namesOf({ tools });
      expect(names.slice(0, before.length)).toEqual(before);
    }),
  );
});
