import { fakeWires, sseFrame } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { HostMemory } from "../index";
import { ALL_WIRES, ask, httpError, profileOf, TRANSLATED } from "../testing/ask";

const DONE = { text: "Done." };
const ls = { name: "exec_command", arguments: { cmd: "ls" } };

describe.each(ALL_WIRES)("%s", (wire) => {
  test("a lasting 502 is tried four times with back-off, then Codex is told not to retry", async () => {
    const page = { status: 502, raw: "<html><title>502 Bad Gateway</title><script>x()</script></html>" };
    const { waits, error } = await ask(wire, {}, () => page);
    expect(waits).toEqual([400, 800, 1600]);
    expect(error).toEqual({
      code: "invalid_prompt",
      message: `fake-${wire} failed (502 Bad Gateway); try again later or pick another model. [provider_error]`,
    });
  });

  test("a bad key costs one request", async () => {
    expect(await ask(wire, {}, [httpError(401, "No.")])).toMatchObject({
      code: "bad_key",
      error: { code: "invalid_prompt" },
    });
  });

  test("a rate limit is waited out for as long as it says, unless that is too long", async () => {
    const limited = (seconds) => httpError(429, "Slow down.", { "retry-after": seconds });
    expect(await ask(wire, {}, [limited("7"), DONE])).toMatchObject({ text: "Done.", waits: [7000] });
    const lasting = await ask(wire, {}, () => limited("1"));
    expect([lasting.waits, lasting.error.code]).toEqual([Array(7).fill(1000), "invalid_prompt"]);
    expect(await ask(wire, {}, [limited("3600")])).toMatchObject({ waits: [], error: { code: "invalid_prompt" } });
  });

  test("an error after a 200 is retried here before any output, and left to Codex after it", async () => {
    const error = sseFrame({ type: "error", error: { type: "overloaded_error", message: "Overloaded" } });
    expect((await ask(wire, {}, [{ raw: error }, DONE])).text).toBe("Done.");
    const begun = fakeWires[wire].frames({ text: "A long opening, long enough for many deltas." }).slice(0, 5).join("");
    expect(await ask(wire, {}, [{ raw: begun + error }])).toMatchObject({ items: [], error: { code: "server_error" } });
  });
});

describe.each(TRANSLATED)("%s", (wire) => {
  test.each([{}, { text: "\n " }, { reasoning: "Hm.", stop: "length" }])(
    "the reply %j is asked for again, then fails",
    async (empty) => {
      expect((await ask(wire, {}, [empty, DONE])).text).toBe("Done.");
      const { error, sent, items } = await ask(wire, {}, () => empty);
      expect([error.code, sent.length]).toEqual(["invalid_prompt", empty.stop ? 2 : 3]);
      expect(items.filter((item) => item.encrypted_content || item.type === "message")).toEqual([]);
    },
  );

  test("the tokens of each attempt are counted, and Codex is told of the last", async () => {
    const counted = [];
    const answers = [
      { reasoning: "Hm.", stop: "length", usage: { input: 900 } },
      { ...DONE, usage: { input: 70 } },
    ];
    const { terminal } = await ask(wire, {}, answers, { countUsage: (usage) => counted.push(usage.inputTokens) });
    expect([counted, terminal.response.usage.input_tokens]).toEqual([[900, 70], 70]);
  });

  test("text that hits the output limit is kept, and is no success", async () => {
    expect(await ask(wire, {}, [{ text: "Half", stop: "length" }])).toMatchObject({
      text: "Half",
      terminal: { type: "response.incomplete" },
    });
  });

  test("no call of a reply that hit the output limit runs", async () => {
    const { calls } = await ask(wire, {}, [{ text: "Two.", calls: [ls, ls], stop: "length" }]);
    expect(calls.filter(({ name }) => name !== "rejected_call")).toEqual([]);
  });

  test("a host that stops at once on a full context has overflowed", async () => {
    expect((await ask(wire, {}, [{ stop: "length", usage: { input: 127_900 } }])).error.code).toBe(
      "context_length_exceeded",
    );
  });

  test("without schema support, the schema goes in the prompt and the answer is checked", async () => {
    const schema = { type: "object", properties: { risk: { enum: ["low", "high"] } }, required: ["risk"] };
    const fields = { text: { format: { type: "json_schema", name: "n", schema } } };
    const options = { settings: { structured_output: "object" } };
    const { text, view } = await ask(
      wire,
      fields,
      [{ text: '{"risk":"none"}' }, { text: '```json\n{"risk":"low"}\n```' }],
      options,
    );
    expect([text, view.outputSchema]).toEqual(['{"risk":"low"}', undefined]);
    expect(view.steps[0].text).toContain(JSON.stringify(schema));
    expect(await ask(wire, fields, () => ({ text: "Looks fine." }), options)).toMatchObject({
      code: "off_schema",
      items: [],
    });
  });
});

describe("a route", () => {
  const profiles = ["chat", "anthropic"].map((wire) => profileOf(wire));
  const wiresOf = ({ sent }) => sent.map(({ profile }) => profile.wire);
  const firstFails =
    (failure) =>
    (_view, { profile }) =>
      profile.wire === "chat" ? failure : DONE;

  test.each([
    ["out of quota", httpError(402, "Pay."), ["chat", "anthropic"]],
    ["overloaded", httpError(529, "Busy."), ["chat", "chat", "anthropic"]],
    ["down", { raw: "", breaks: true }, ["chat", "chat", "anthropic"]],
    ["refusing the key", httpError(401, "No."), ["chat", "anthropic"]],
    ["denying access", httpError(403, "No."), ["chat", "anthropic"]],
    ["without the model", httpError(404, "No."), ["chat", "anthropic"]],
    ["silent", {}, ["chat", "chat", "chat", "anthropic"]],
    ["refusing the content", httpError(400, { error: { code: "content_filter" } }), ["chat"]],
    ["overflowing", httpError(413, "Big."), ["chat"]],
  ])("whose first model is %s", async (_, failure, expected) => {
    expect(wiresOf(await ask("chat", {}, firstFails(failure), { profiles }))).toEqual(expected);
  });

  test("waits ten seconds at most for its first model", async () => {
    const limited = httpError(429, "Slow.", { "retry-after": "4" });
    expect(wiresOf(await ask("chat", {}, [limited, limited, DONE], { profiles }))).toEqual(["chat", "chat", "chat"]);
    const reply = await ask("chat", {}, firstFails(limited), { profiles });
    expect([reply.text, reply.waits]).toEqual(["Done.", [4000, 4000]]);
  });

  test("sits out a longer wait once its other models have failed too", async () => {
    const script = [httpError(429, "Slow.", { "retry-after": "25" }), httpError(402, "Pay."), DONE];
    const reply = await ask("chat", {}, script, { profiles });
    expect([wiresOf(reply), reply.waits]).toEqual([["chat", "anthropic", "chat"], [25_000]]);
  });

  test("keeps attempts for its next model, however the first one fails", async () => {
    let count = 0;
    const flaky = (_view, { profile }) => (profile.wire === "chat" ? httpError(count++ % 2 ? 400 : 503, "No.") : DONE);
    const reply = await ask("chat", { reasoning: { effort: "high" }, prompt_cache_key: "a" }, flaky, { profiles });
    expect([reply.text, count <= 10]).toEqual(["Done.", true]);
  });

  test("passes over a model that failed, until it has cooled down", async () => {
    const memory = new HostMemory();
    const at = async (time, script) => wiresOf(await ask("chat", {}, script, { profiles, memory, now: () => time }));
    await at(0, firstFails(httpError(503, "Down.")));
    expect([await at(59_000, [DONE]), await at(61_000, [DONE])]).toEqual([["anthropic"], ["chat"]]);
  });

  test("leaves a model that refuses one thread, for that thread alone", async () => {
    const memory = new HostMemory();
    const inThread = async (prompt_cache_key, script) =>
      wiresOf(await ask("chat", { prompt_cache_key }, script, { profiles, memory }));
    expect((await inThread("a", firstFails(httpError(400, "No.")))).at(-1)).toBe("anthropic");
    expect([await inThread("a", [DONE]), await inThread("b", [DONE])]).toEqual([["anthropic"], ["chat"]]);
  });

  test("reaches its last model, however long it is", async () => {
    const many = Array.from({ length: 20 }, (_, at) => ({ ...profileOf("chat"), model: `m${at}` }));
    const script = (_view, { profile }) => (profile.model === "m19" ? DONE : httpError(502, "Down."));
    expect((await ask("chat", {}, script, { profiles: many })).sent).toHaveLength(2 * 19 + 1);
  });
});

test("a bug of ours fails the turn and keeps its stack", async () => {
  const bug = new TypeError("oops");
  const countUsage = () => {
    throw bug;
  };
  await expect(ask("chat", {}, [DONE], { countUsage })).rejects.toMatchObject({ code: "internal_error", cause: bug });
});

test.each([{ type: "item_reference", id: "msg_1" }, { id: "msg_1" }])("the reference %j is refused", async (item) => {
  await expect(ask("chat", { input: [item] })).rejects.toMatchObject({ code: "stateful_request" });
});
