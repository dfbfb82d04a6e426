import { readRequest } from "@dragoman/core";
import { expect, test } from "vitest";
import { LastTools } from "./last-tools";

const SUMMARY = { "x-codex-turn-metadata": '{"request_kind":"compaction"}' };
const TOOLS = [{ type: "function", name: "t" }];
const turn = (thread, fields, headers) =>
  readRequest(JSON.stringify({ model: "m", input: "Hi.", ...fields }), { "thread-id": thread, ...headers });
const summary = (thread, fields) => turn(thread, { tools: [], parallel_tool_calls: false, ...fields }, SUMMARY);

test("a summary request gets the tools of its own thread's last request, and of no other", () => {
  const last = new LastTools();
  last.remember(turn("a", { tools: [{ type: "function", name: "old" }] }), "ann");
  last.remember(turn("a", { tools: TOOLS, parallel_tool_calls: true }), "ann");
  last.remember(turn("b", { tools: [{ type: "function", name: "other" }] }), "ann");
  last.remember(summary("a"), "ann");
  expect(last.restore(summary("a"), "ann").body).toMatchObject({ tools: TOOLS, parallel_tool_calls: true });
  expect(last.restore(summary("a"), "bob")).toBeUndefined();
  expect(last.restore(summary("c"), "ann")).toBeUndefined();
  expect(last.restore(summary("a", { model: "n" }), "ann")).toBeUndefined();
  expect(last.restore(summary("a", { tools: TOOLS }), "ann")).toBeUndefined();
  expect(last.restore(turn("a", { tools: [] }), "ann")).toBeUndefined();
});

test.each([
  ["many threads", 1001, 10],
  ["long lists", 20, 1_000_000],
])("%s push out the oldest", (_, threads, length) => {
  const last = new LastTools();
  const tools = [{ name: "t", description: "x".repeat(length) }];
  for (let thread = 1; thread <= threads; thread++) last.remember(turn(String(thread), { tools }));
  expect(last.restore(summary("1"))).toBeUndefined();
  expect(last.restore(summary(String(threads)))).toBeDefined();
});
