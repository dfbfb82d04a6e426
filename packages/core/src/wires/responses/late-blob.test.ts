import { functionOutput, userMessage } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { ask, events } from "../../testing/ask";

const call = { type: "function_call", call_id: "c1", name: "exec_command", arguments: '{"cmd":"ls"}' };
const message = { type: "message", role: "assistant", content: [{ type: "output_text", text: "Done." }] };
const reasoning = (text) => ({ type: "reasoning", summary: text ? [{ type: "summary_text", text }] : [] });
const signed = (text, blob) => ({ ...reasoning(text), encrypted_content: blob });

test.each([
  ["before a call", [reasoning("One."), call], [signed("One.", "A"), call]],
  ["before an answer", [reasoning("One."), message], [signed("One.", "A"), message]],
  ["with no summary", [reasoning(), message], [signed("", "A"), message]],
  ["for two items", [reasoning("One."), reasoning("Two."), call], [signed("One.", "A"), signed("Two.", "B"), call]],
  ["and in its item too", [signed("One.", "A"), call], [signed("One.", "A"), call]],
])("a blob that comes in the final response, %s, goes back in its item", async (_name, streamed, output) => {
  const done = streamed.map((item, output_index) => ({ type: "response.output_item.done", output_index, item }));
  const reply = events(...done, { type: "response.completed", response: { status: "completed", output } });
  const first = await ask("responses", {}, [reply]);
  const next = first.calls.length > 0 ? functionOutput("c1", "ok") : userMessage("More.");
  const { body } = await ask("responses", { input: [userMessage("Go."), ...first.items, next] }, undefined, {
    isLenient: true,
  });
  expect(body.input.slice(1, -1)).toEqual(output);
});
