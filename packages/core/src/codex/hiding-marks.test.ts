import { userMessage } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { ask, TRANSLATED } from "../testing/ask";
import { HidingMarks } from "./hiding-marks";

const [OPEN, CLOSE] = ["<oai-mem-citation>", "</oai-mem-citation>"];
const CITATION = `${OPEN}\n<citation_entries>\nMEMORY.md:1-2|note=[herons]\n</citation_entries>\n${CLOSE}`;
const PLAN = "<proposed_plan>\n1. Count the herons.\n</proposed_plan>";
const PLAN_MODE = [{ role: "developer", content: "<collaboration_mode>End with <proposed_plan></collaboration_mode>" }];

/** `^` stands for the character that breaks a mark. */
function expectSent(marked, input = []) {
  const text = marked.replaceAll("^", "");
  for (const size of [1, 2, 7, 1000]) {
    const marks = new HidingMarks({ body: {}, input });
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
  expect(new HidingMarks({ body: {}, input: PLAN_MODE }).add(PLAN)).toBe(PLAN);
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

  test("an answer in JSON keeps its data", async () => {
    const answer = { tag: CITATION };
    const { text } = await ask(wire, { text: { format: { type: "json_object" } } }, [{ text: JSON.stringify(answer) }]);
    expect([text.includes(OPEN), JSON.parse(text)]).toEqual([false, answer]);
  });
});
