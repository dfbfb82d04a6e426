import { shellModeTools, userMessage } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { HostMemory } from "../recovery/host-memory";
import { ALL_WIRES, ask, httpError } from "../testing/ask";

const developer = (text) => ({ ...userMessage(text), role: "developer" });
const from = (source) => ({ "x-codex-turn-metadata": JSON.stringify({ thread_source: source }) });
const PROMPT = "You are a coding agent. ".repeat(300);
const QUESTION = "Name this task: count the herons";
const opening = [
  developer("<permissions instructions>"),
  userMessage("# AGENTS.md instructions"),
  userMessage(QUESTION),
];
const lite = { type: "additional_tools", role: "developer", tools: shellModeTools() };
const SHAPES = {
  "instructions and tools": { instructions: PROMPT, input: opening },
  Lite: { instructions: undefined, tools: undefined, input: [lite, developer(PROMPT), ...opening] },
};
const TITLE = { title: "Count herons" };
const RECAP = { summary: "Counted.", next_action: "Report." };

function run(wire, source, answer, fields = {}, settings = {}) {
  const properties = Object.fromEntries(Object.keys(answer).map((key) => [key, { type: "string" }]));
  const schema = { type: "object", properties, required: Object.keys(answer), additionalProperties: false };
  const text = { format: { type: "json_schema", name: "codex_output_schema", strict: true, schema } };
  const request = { ...SHAPES["instructions and tools"], reasoning: { effort: "high" }, text, ...fields };
  return ask(wire, request, [{ text: JSON.stringify(answer) }], { headers: from(source), settings });
}

describe.each(ALL_WIRES)("%s", (wire) => {
  describe.each(Object.entries(SHAPES))("with %s", (_, fields) => {
    test.each([
      ["thread_title", TITLE],
      ["system", RECAP],
    ])("a %s errand is small, and gets its answer", async (source, answer) => {
      const { text, raw, view } = await run(wire, source, answer, fields);
      expect(JSON.parse(text)).toEqual(answer);
      expect([view.tools, view.steps.at(-1).text]).toEqual([[], QUESTION]);
      expect(raw).not.toMatch(/coding agent|AGENTS|permissions|"high"/i);
      expect(raw.length).toBeLessThan(1100);
    });
  });
});

test.each([
  ["chat", "high", ["none", "high"], "none"],
  ["chat", "high", ["low", "medium", "high"], "low"],
  ["chat", undefined, ["low", "medium", "high"], undefined],
  ["chat", "high", [], undefined],
  ["native", "high", ["none", "low", "high"], "low"],
  ["native", "none", ["none", "low", "high"], "none"],
])("on %s, a title at effort %s on a model with %j is sent at %s", async (wire, effort, efforts, sent) => {
  const { body } = await run(wire, "thread_title", TITLE, { reasoning: { effort } }, { efforts });
  expect(body.reasoning_effort ?? body.reasoning?.effort).toBe(sent);
});

test.each([
  ["the user's own thread", "user", RECAP, {}],
  ["another job that Codex starts", "system", { suggestions: "None." }, {}],
  ["a title with no schema", "thread_title", TITLE, { text: undefined }],
  [
    "a title for a history",
    "thread_title",
    TITLE,
    { input: [...opening, { role: "assistant", content: "Hi." }, ...opening] },
  ],
])("%s stays whole", async (_, source, answer, fields) => {
  const { raw, view } = await run("chat", source, answer, fields);
  expect(raw).toContain(PROMPT.trim());
  expect(view.tools).not.toEqual([]);
});

test("a host that refuses the titles of two threads costs a third thread nothing", async () => {
  const options = { memory: new HostMemory(), settings: { efforts: ["low", "high"] } };
  const host = (_view, { body }) =>
    body.reasoning_effort === "low" ? httpError(400, "Bad request.") : { text: JSON.stringify(TITLE) };
  const schema = { type: "object", properties: { title: { type: "string" } } };
  const text = { format: { type: "json_schema", name: "title", schema } };
  const reasoning = { effort: "high" };
  for (const question of ["One.", "Two."]) {
    const request = { input: [userMessage(question)], reasoning, text };
    const title = await ask("chat", request, host, { ...options, headers: from("thread_title") });
    expect([title.result.status, title.sent[0].body.reasoning_effort]).toEqual(["completed", "low"]);
  }
  expect((await ask("chat", { reasoning }, host, options)).body.reasoning_effort).toBe("high");
});
