import { expect, test } from "vitest";
import { findBlamed } from "./blame";

const tool = (name) => ({ type: "function", function: { name } });
const CHAT = {
  temperature: 1,
  tools: [tool("exec_command"), tool("view_image")],
  messages: [
    { role: "system", content: "Be brief." },
    { role: "user", content: "Why is messages[6].text empty?" },
    { role: "assistant", tool_calls: [{ id: "call_a", ...tool("exec_command") }] },
    { role: "tool", tool_call_id: "call_a", content: "ok" },
    { role: "user", content: "Go on." },
    { role: "assistant", content: "" },
    { role: "user", content: "Well?" },
    { role: "assistant", tool_calls: [{ id: "functions.view_image:1", ...tool("view_image") }] },
  ],
};

test.each([
  ["messages.[4].role: 'tool' is not allowed here", "messages[4]"],
  ["{'loc': ('body', 'messages', 3, 'content')}", "messages[3]"],
  ['{"loc":["body","messages",2]}', "messages[2]"],
  ["body -> messages -> 2 -> content: field required", "messages[2]"],
  ["tools[1].function.parameters.properties.messages.0 is bad", "tools[1]"],
  ["messages[40] with the id call_a is bad", undefined],
  ["contents[2].parts is empty", undefined],
  ["cannot parse: Why is messages[6].text empty?", undefined],
  ["the message at position 5 with role 'assistant' must not be empty", "messages[5]"],
  ["the message at position 4 with role 'tool' is too long", "messages[3]"],
  ["the message at position 6 with role 'assistant' must not be empty", undefined],
  ["the message at position 5 must not be empty", undefined],
  ["Additional data, function call `default_api:exec_command` , position 2.", undefined],
  ["Unexpected token in JSON at position 5", undefined],
  ["Missing `reasoning_content` field in the assistant message at message index 2.", "messages[2]"],
  ["reasoning_content is missing in assistant tool call message at index 3", undefined],
  ["messages.4: text content blocks must be non-empty", undefined],
  ["Provider returned error: messages.4.content is bad", undefined],
  ["messages.1: `tool_use` ids were found without `tool_result` blocks immediately after: call_a.", "messages[2]"],
  ["'tool_call_id' of 'call_a' not found in 'tool_calls' of previous message", "messages[3]"],
  ["Tool call id was call_a but must have a length of 9.", undefined],
  ["No response for functions.view_image:1.", "messages[7]"],
  ["Invalid schema for function 'view_image': no type", "tools[1]"],
  ["The arguments of 'view_image' are not JSON", undefined],
  ["the role 'tool' is unknown", undefined],
  ["'temperature' is fine, but 'system' is not", undefined],
])("on Chat, %s points to %s", (words, path) => {
  expect(findBlamed({ words }, CHAT)).toBe(path);
});

test.each([
  ["temperature", "temperature"],
  ["messages.[3].role", "messages[3]"],
  ["messages", undefined],
])("the param %s points to %s", (param, path) => {
  expect(findBlamed({ words: "Invalid value.", param }, CHAT)).toBe(path);
});

test.each([
  ["GenerateContentRequest.contents[2].parts: must not be empty", "contents[2]"],
  ["tools[0].function_declarations[1].name is bad", "tools[1]"],
  ["tools[0].function_declarations[2].name is bad", undefined],
  ["tools[0] is bad", undefined],
  ["Unknown name at 'tools[1]'", "tools[2]"],
  ["Additional data, function call `default_api:a` , position 2.", "contents[1]"],
  ["function call `a` in the 1. content block is missing a `thought_signature`", "contents[1]"],
])("on Gemini, %s points to %s", (words, path) => {
  const tools = [{ functionDeclarations: [{ name: "a" }, { name: "b" }] }, { googleSearch: {} }];
  const contents = ["user", "model", "user"].map((role) => ({ role }));
  expect(findBlamed({ words }, { tools, contents })).toBe(path);
});
