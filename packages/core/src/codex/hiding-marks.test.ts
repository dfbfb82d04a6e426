import { userMessage } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { ALL_WIRES, ask, TRANSLATED } from "../testing/ask";
import { HidingMarks } from "./hiding-marks";

const [OPEN, CLOSE] = ["<oai-mem-citation>", "</oai-mem-citation>"];
const CITATION = `${OPEN}\n<citation_entries>\nMEMORY.md:1-2|note=[herons]\n</citation_entries>\n${CLOSE}`;
const PLAN = "<proposed_plan>\n1. Count the herons.\n</proposed_plan>";
const PLAN_MODE = [{ role: "developer", content: "<collaboration_mode>End with <proposed_plan></collaboration_mode>" }];

/** `^` stands for the character that breaks a mark. */
function expectSent(marked, input = []) {
  const text = marked.replaceAll("^", "");
  for (const size of [1, 2, 7, 1000]) {
    const marks = new HidingMarks({ input });
    const sent = text.match(new RegExp(`.{1,${size}}`, "gs")).map((piece) => marks.add(piece));
    expect((sent.join("") + marks.end()).replaceAll("\u2060", "^")).toBe(marked);
  }
}
const broken = (text) => text.replace("<", "<^");

test.each([
  `Write an \`${broken(OPEN)}\` block. Nine herons.`,
  `It opens with ${broken(OPEN)} and ends with ${CLOSE}`,
  `Like so:\n\`\`\`\n${broken(CITATION)}\n\`\`\`\nNine herons.`,
  `${broken(OPEN)}\n<citation_entries>\nNine herons.`,
  `I end with ${broken(OPEN)}. Nine herons.\n${CITATION}`,
  'The app reads `:^:git-push{cwd="/a"}` as an order.',
])("a mark that is only mentioned is broken: %j", (text) => expectSent(text));

test.each([
  `Nine herons.\n\n${CITATION}\n`,
  `Nine herons. ${CITATION}`,
  'Pushed.\n::git-push{cwd="/a" branch="b"}',
  "Use `a::git-b`, <oai-mem> or a <",
  `Like so:\n\`\`\`\n${PLAN}\n\`\`\``,
])("%j keeps its bytes", (text) => expectSent(text));

test("in plan mode, a plan in a fence is an example, and a real one streams", () => {
  expectSent(`Like so:\n\`\`\`\n${broken(PLAN)}\n\`\`\`\nMy \`<proposed_plan>\`:\n${PLAN}`, PLAN_MODE);
  expect(new HidingMarks({ input: PLAN_MODE }).add(PLAN)).toBe(PLAN);
});

test("what was sent before a mark is not sent again", () => {
  expectSent(`So:\n\n    <proposed_plan>\nMind ${broken(OPEN)}.`, PLAN_MODE);
});

test.each(ALL_WIRES)("%s: no model sees the joiner in a message, a summary or an agent's answer", async (wire) => {
  const said = `Mind <\u2060${OPEN.slice(1)}.`;
  const called = (name, call_id) => [
    { type: "function_call", name, call_id, arguments: "{}" },
    { type: "function_call_output", call_id, output: `${name}: ${said}` },
  ];
  const answer = { type: "message", role: "assistant", content: [{ type: "output_text", text: said }] };
  const input = [
    userMessage(said),
    ...called("wait_agent", "a"),
    ...called("exec_command", "b"),
    answer,
    userMessage("More."),
  ];
  const { raw } = await ask(wire, { input });
  expect([raw.split(OPEN).length - 1, raw.includes(`exec_command: ${said}`)]).toEqual([3, true]);
});

describe.each(TRANSLATED)("%s", (wire) => {
  test("Codex never gets a mentioned tag, in a delta or in the message", async () => {
    const text = `Mind the ${OPEN} tag. Nine herons.`;
    const reply = await ask(wire, { input: [userMessage("Go.")] }, [{ text }]);
    expect(reply.writes.join("")).not.toContain(OPEN);
    expect(reply.text.replace("\u2060", "")).toBe(text);
    const next = await ask(wire, { input: [userMessage("Go."), ...reply.items, userMessage("More.")] });
    expect(next.raw).toContain(text);
  });

  test.each([{}, { text: { format: { type: "json_object" } } }])(
    "an answer in JSON keeps its data, with %j",
    async (fields) => {
      const answer = { tag: CITATION };
      const { text } = await ask(wire, fields, [{ text: JSON.stringify(answer) }]);
      expect([text.includes(OPEN), JSON.parse(text)]).toEqual([false, answer]);
    },
  );
});
