import { readRequest } from "@dragoman/core";
import { expect, test } from "vitest";
import { SharedTools } from "./shared-tools";

const requestWith = (properties) =>
  readRequest(JSON.stringify({ model: "m", input: "Hi.", tools: [{ name: "t", parameters: { properties } }] }));

test("requests share their tools only when those are the same to the byte", () => {
  const shared = new SharedTools();
  const [first, same, reordered] = [
    { a: {}, b: {} },
    { a: {}, b: {} },
    { b: {}, a: {} },
  ].map((properties) => shared.share(requestWith(properties)).body.tools);
  expect(same).toBe(first);
  expect(Object.keys(reordered[0].parameters.properties)).toEqual(["b", "a"]);
});

const SUMMARY = { "x-codex-turn-metadata": '{"request_kind":"compaction"}' };
const TOOLS = [{ type: "function", name: "t" }];
const turn = (thread, fields, headers) =>
  readRequest(JSON.stringify({ model: "m", input: "Hi.", ...fields }), { "thread-id": thread, ...headers });
const summary = (thread, fields) => turn(thread, { tools: [], parallel_tool_calls: false, ...fields }, SUMMARY);

test("a summary request gets the tools of its own thread's last request, and of no other", () => {
  const shared = new SharedTools();
  shared.share(turn("a", { tools: [{ type: "function", name: "old" }] }), "ann");
  shared.share(turn("a", { tools: TOOLS, parallel_tool_calls: true }), "ann");
  shared.share(turn("b", { tools: [{ type: "function", name: "other" }] }), "ann");
  shared.share(summary("a"), "ann");
  expect(JSON.parse(shared.restore(summary("a"), "ann"))).toMatchObject({ tools: TOOLS, parallel_tool_calls: true });
  expect(shared.restore(summary("a"), "bob")).toBeUndefined();
  expect(shared.restore(summary("c"), "ann")).toBeUndefined();
  expect(shared.restore(summary("a", { model: "n" }), "ann")).toBeUndefined();
  expect(shared.restore(summary("a", { tools: TOOLS }), "ann")).toBeUndefined();
  expect(shared.restore(turn("a", { tools: [] }), "ann")).toBeUndefined();
});

test.each([
  ["many threads", 1001, 10],
  ["long lists", 20, 1_000_000],
])("%s push out the oldest", (_, threads, length) => {
  const shared = new SharedTools();
  const tools = [{ name: "t", description: "x".repeat(length) }];
  for (let thread = 1; thread <= threads; thread++) shared.share(turn(String(thread), { tools }));
  expect(shared.restore(summary("1"))).toBeUndefined();
  expect(shared.restore(summary(String(threads)))).toBeDefined();
});
