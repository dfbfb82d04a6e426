import { fakeWires, inOrder } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { callGuardFor, guardConversation, thinkTags } from "./guards-entry";
import { collectReply, promptFrom, wrap } from "./index";
import { ALL_WIRES, profileOf } from "./testing/ask";
import { askWire, WIRES } from "./wires-entry";

const steps = [{ role: "user", content: [{ type: "text", text: "How is Oslo?" }] }];
const schema = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
const tools = [{ name: "weather", description: "The weather now.", schema }];

/** A strict fake behind `askWire`. */
function modelWith(answers) {
  const respond = inOrder(answers);
  const sent = [];
  const model = askWire({
    now: () => 0,
    async send({ profile, body }) {
      const fake = fakeWires[profile.wire];
      fake.read(JSON.parse(body));
      sent.push(body);
      return new Response(fake.write(respond()));
    },
  });
  return { model, guarded: wrap(model, guardConversation()), sent };
}

describe.each(ALL_WIRES)("%s, without Codex", (wire) => {
  const profile = profileOf(wire);

  test("a conversation gets its text and usage", async () => {
    const { model, sent } = modelWith([{ reasoning: "Hm.", text: "Wet." }]);
    const reply = await collectReply(model, promptFrom(profile, { system: "Be brief.", steps }));
    expect(reply).toMatchObject({ text: "Wet.", calls: [], reason: "stop", usage: { inputTokens: 20 } });
    expect(sent[0]).toContain("Be brief.");
  });

  test("calls are judged by the conversation's tools", async () => {
    const { guarded } = modelWith([{ calls: [{ name: "weather", arguments: { city: "Oslo" } }, { name: "launch" }] }]);
    const { calls } = await collectReply(guarded, promptFrom(profile, { steps, tools }));
    expect(calls.map(({ verdict }) => verdict)).toMatchObject([
      { type: "run", tool: { name: "weather" }, text: '{"city":"Oslo"}' },
      { type: "reject" },
    ]);
  });

  test("an answer is checked against the conversation's format", async () => {
    const { guarded } = modelWith([{ text: "{}" }]);
    const prompt = promptFrom(profile, { steps, format: { type: "schema", name: "place", schema, strict: false } });
    expect((await collectReply(guarded, prompt)).failure.code).toBe("off_schema");
  });

  test("only the last attempt is collected, and middleware can change its prompt", async () => {
    const { model, sent } = modelWith([{ text: "Hm." }, { text: "Wet." }]);
    const twice = (next) => async (prompt, reply) => {
      await next(prompt, { push: (event) => reply.push(event), end() {} });
      return next({ ...prompt, conversation: { ...prompt.conversation, system: "Say more." } }, reply);
    };
    expect((await collectReply(wrap(model, twice), promptFrom(profile, { steps }))).text).toBe("Wet.");
    expect(sent.map((body) => body.includes("Say more."))).toEqual([false, true]);
  });
});

test("a prompt is plain data, fitted to its model", () => {
  const profile = profileOf("anthropic", { efforts: ["low"], max_output_tokens: 5000 });
  const prompt = promptFrom(profile, { steps, effort: "high", maxOutputTokens: 9000 });
  expect(structuredClone(prompt).conversation).toMatchObject({ effort: "low", maxOutputTokens: 5000 });
});

test("a decoder, a stage and the call guard each work alone", () => {
  const seen = [];
  const decoder = WIRES.chat.createDecoder(
    thinkTags({ push: (event) => seen.push(event), end() {} }),
    profileOf("chat"),
  );
  decoder.push({ choices: [{ delta: { content: "<think>Hm.</think>Wet." } }] });
  expect(seen.flatMap((event) => event.kind ?? event.text ?? [])).toEqual(["reasoning", "Hm.", "text", "Wet."]);
  const call = { id: "1", name: "functions.weather", arguments: '{"city":"Oslo"}' };
  expect(callGuardFor(tools).judge(call)).toMatchObject({ type: "run", tool: { name: "weather" } });
});

test("a call that is quoted from the conversation stays text", async () => {
  const text = '<tool_call>{"name":"weather","arguments":{"city":"Oslo"}}</tool_call>';
  const asked = [{ role: "user", content: [{ type: "text", text: `Repeat this: ${text}` }] }];
  const prompt = promptFrom(profileOf("chat"), { steps: asked, tools });
  expect(await collectReply(modelWith([{ text }]).guarded, prompt)).toMatchObject({ text, calls: [] });
});
