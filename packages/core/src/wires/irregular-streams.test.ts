import { functionOutput, sseFrame, userMessage } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { ask, callsIn, events } from "../testing/ask";

const lenient = { isLenient: true };
const shell = (...commands) => commands.map((cmd) => ["exec_command", { cmd }]);
const after = ({ items, calls }) => ({
  input: [userMessage("Go."), ...items, ...calls.map((call) => functionOutput(call.call_id, "ok"))],
});

describe("chat", () => {
  const delta = (fields, finish_reason) => ({ choices: [{ delta: fields, finish_reason }] });
  const stream = (...deltas) => events(...deltas.map((each) => delta(each)), delta({}, "stop"), "[DONE]");
  const part = (index, id, name, text) => ({ tool_calls: [{ index, id, function: { name, arguments: text } }] });
  const [NAME, A, B] = ["exec_command", '{"cmd":"a"}', '{"cmd":"b"}'];

  test.each([
    ["empty and null repeats", [part(0, "c", NAME, ""), part(0, "", "", '{"cmd":'), part(0, null, null, '"a"}')], "a"],
    ["a name in every fragment", [part(0, "c", NAME, '{"cmd":'), part(0, undefined, NAME, '"a"}')], "a"],
    ["a new id in every fragment", [part(0, "c", NAME, '{"cmd":'), part(0, "d", NAME, '"a"}')], "a"],
    ["arguments before the name", [part(0, undefined, undefined, A), part(0, "c", NAME, "")], "a"],
    ["a whole call sent twice", [part(0, "c", NAME, A), part(0, "c", NAME, A)], "a"],
    ["a whole call sent again at a new index", [part(0, "c", NAME, A), part(1, "c", NAME, A)], "a"],
    ["a whole call sent again with no id", [part(0, "c", NAME, A), part(0, "", NAME, A)], "a"],
    ["a name, then its arguments under a new id", [part(0, "c", NAME, ""), part(0, "d", NAME, A)], "a"],
    ["a name, then its arguments at the next index", [part(0, "c", NAME, ""), part(1, "", "", A)], "a"],
    ["a name in two pieces", [part(0, "c", "exec_", ""), part(0, "", "command", A)], "a"],
    ["a name once more after the arguments", [part(0, "c", NAME, A), part(0, "", NAME, "")], "a"],
    [
      "calls that share an index and have no ids",
      [part(0, "", NAME, ""), part(0, "", "", A), part(0, "", NAME, ""), part(0, "", "", B)],
      "a",
      "b",
    ],
    ["arguments as an object", [part(1, "c", NAME, { cmd: "a" })], "a"],
    ["the older function_call", [{ function_call: { name: NAME, arguments: A } }], "a"],
    [
      "interleaved calls with no ids",
      [part(0, "", NAME, '{"cmd":'), part(1, "", NAME, '{"cmd":'), part(0, "", "", '"a"}'), part(1, "", "", '"b"}')],
      "a",
      "b",
    ],
    ["calls that share an index", [part(0, "c", NAME, A), part(0, "d", NAME, B)], "a", "b"],
    ["calls that share an id", [part(0, "c", NAME, A), part(1, "c", NAME, B)], "a", "b"],
    ["calls with no index or id", [part(undefined, "", NAME, A), part(undefined, "", NAME, B)], "a", "b"],
    [
      "interleaved calls with no index",
      [
        part(undefined, "c", NAME, ""),
        part(undefined, "d", NAME, ""),
        part(undefined, "c", "", A),
        part(undefined, "d", "", B),
      ],
      "a",
      "b",
    ],
  ])("%s", async (_, deltas, ...commands) => {
    expect(callsIn(await ask("chat", {}, [stream(...deltas)]))).toEqual(shell(...commands));
  });

  test("a call whose arguments may be lost does not run without them", async () => {
    const names = async (answer) => (await ask("chat", {}, [answer])).calls.map(({ name }) => name);
    expect(await names(events(delta(part(0, "c", "view_image", "")), "[DONE]"))).toEqual(["rejected_call"]);
    expect(await names(stream(part(0, "c", "view_image", [{ path: "a" }])))).toEqual(["rejected_call"]);
    expect(await names(stream(part(0, "c", "view_image", "")))).toEqual(["view_image"]);
  });

  test("a last chunk that repeats the whole message adds nothing", async () => {
    const last = { choices: [{ message: { content: "Hi" }, finish_reason: "stop" }] };
    expect((await ask("chat", {}, [events(delta({ content: "Hi" }), last)])).text).toBe("Hi");
  });

  test("a call with no name is rejected", async () => {
    expect((await ask("chat", {}, [stream(part(0, "c", "", A))])).calls).toMatchObject([{ name: "rejected_call" }]);
  });

  test("[DONE] ends a reply that has no finish reason; a closed socket does so only where that is the host's way", async () => {
    const unfinished = delta({ content: "Hi" });
    expect((await ask("chat", {}, [events(unfinished, "[DONE]")])).text).toBe("Hi");
    expect((await ask("chat", {}, [events(unfinished)])).code).toBe("stream_cut");
    const settings = { ends_without_finish: true };
    expect((await ask("chat", {}, [events(unfinished)], { settings })).text).toBe("Hi");
    expect((await ask("chat", {}, [{ ...events(unfinished), breaks: true }], { settings })).code).toBe("stream_cut");
  });

  test("a surrogate pair split between events is joined, and a lone half is replaced", async () => {
    const { raw } = stream({ content: "a\ud83d" }, { content: "\ude00b\ud83d" });
    const reply = await ask("chat", {}, [{ raw, cuts: [raw.indexOf("\n\n") + 2] }]);
    expect(reply.text).toBe("a😀b\ufffd");
  });

  test("a BOM, CRLF, comments, null and keep-alive words are passed over, but a garbled event is not", async () => {
    const { raw } = stream({ content: "Hi" });
    expect(
      (await ask("chat", {}, [{ raw: `\uFEFF: ping\n\ndata: null\n\ndata: ping\n\n${raw}`.replaceAll("\n", "\r\n") }]))
        .text,
    ).toBe("Hi");
    expect((await ask("chat", {}, () => ({ raw: `data: {"choices":[{"del\n\n${raw}` }))).code).toBe("unreadable_reply");
  });

  test.each([
    [{ reasoning: "R" }, { reasoning: "R" }],
    [{ reasoning_content: "R", reasoning: "R" }, { reasoning_content: "R" }],
    [
      { content: [{ type: "thinking", thinking: [{ text: "R" }] }] },
      { content: [{ type: "thinking", thinking: [{ text: "R" }] }] },
    ],
    [{ content: "<think>R</think>" }, { content: "<think>R</think>\n\n" }],
  ])("reasoning that came as %j goes back the same way", async (given, replayed) => {
    const first = await ask("chat", {}, [stream(given, part(0, "c", NAME, A))]);
    expect(first.items[0].summary[0].text).toBe("R");
    expect((await ask("chat", after(first), undefined, lenient)).body.messages[1]).toMatchObject(replayed);
  });

  test("reasoning_details go back merged and in order, and a call's signature on that call", async () => {
    const text = (more) => ({ reasoning_details: [{ type: "reasoning.text", index: 0, ...more }] });
    const sealed = { type: "reasoning.encrypted", index: 1, data: "D" };
    const extra_content = { google: { thought_signature: "S" } };
    const signed = { tool_calls: [{ ...part(0, "c", NAME, A).tool_calls[0], extra_content }] };
    const first = await ask("chat", {}, [
      stream(text({ text: "On" }), text({ text: "e." }), text({ signature: "T" }), { content: "Hi" }, signed, {
        reasoning_details: [sealed],
      }),
    ]);
    expect((await ask("chat", after(first), undefined, lenient)).body.messages[1]).toMatchObject({
      reasoning_details: [{ text: "One.", signature: "T" }, sealed],
      tool_calls: [{ id: "c", extra_content }],
    });
    const cumulative = await ask(
      "chat",
      {},
      [stream(text({ text: "On" }), text({ text: "One." }), { content: "Hi" })],
      { settings: { cumulative_reasoning: true } },
    );
    expect(cumulative.items[0].summary[0].text).toBe("One.");
  });

  test.each([
    [{ prompt_tokens: 9, completion_tokens: 5, prompt_cache_hit_tokens: 4 }, [9, 4, 5]],
    [
      { prompt_tokens: 9, completion_tokens: 5, total_tokens: 17, completion_tokens_details: { reasoning_tokens: 3 } },
      [9, 0, 8],
    ],
    [{ prompt_tokens: 9.0, completion_tokens: null, prompt_tokens_details: null }, [9, 0, 0]],
    [undefined, [expect.toSatisfy((tokens) => tokens > 100), 0, 1]],
  ])("usage %j", async (usage, expected) => {
    const { usage: seen } = await ask("chat", {}, [
      events(delta({ content: "Hi" }, "stop"), { choices: [], usage }, "[DONE]"),
    ]);
    expect([seen.input_tokens, seen.input_tokens_details.cached_tokens, seen.output_tokens]).toEqual(expected);
  });

  test.each([
    ["network_error", "provider_error"],
    ["insufficient_system_resource", "overloaded"],
    ["model_context_window_exceeded", "context_overflow"],
    ["content_filter", "model_refused"],
  ])("the finish reason %s is %s, and no call runs", async (reason, code) => {
    expect(await ask("chat", {}, () => events(delta(part(0, "c", NAME, A), reason), "[DONE]"))).toMatchObject({
      code,
      calls: [],
    });
  });
});

describe("responses", () => {
  const event = (type, fields) => ({ type: `response.${type}`, ...fields });
  const completed = (...output) =>
    event("completed", { response: { output, usage: { input_tokens: 1, output_tokens_details: {} } } });
  const message = (text) => ({ type: "message", content: [{ type: "output_text", text }] });
  const call = (call_id, text = `{"cmd":"${call_id}"}`) => ({
    type: "function_call",
    call_id,
    name: "exec_command",
    arguments: text,
  });
  const added = (item, output_index) => event("output_item.added", { item, output_index });
  const done = (item, output_index) => event("output_item.done", { item, output_index });
  const text = (delta, more) => event("output_text.delta", { delta, ...more });
  const fragment = (delta, output_index) => event("function_call_arguments.delta", { delta, output_index });

  test.each([
    ["only deltas", [text("H"), text("i"), completed()]],
    ["deltas and the final output", [text("H"), completed(message("Hi"))]],
    [
      "an index that changes",
      [text("Hi", { item_id: "m", output_index: 0 }), done({ ...message("Hi"), id: "m" }, 1), completed()],
    ],
    ["an empty error", [text("Hi"), event("completed", { response: { error: { code: "", message: "" } } })]],
    ["only the final output", [completed(message("Hi"))]],
    [
      "an item id that keeps changing",
      [
        added({ ...message(""), id: "1" }, 0),
        text("H", { item_id: "2", output_index: 0 }),
        done({ ...message("Hi"), id: "3" }, 0),
        completed(message("Hi")),
      ],
    ],
    ["deltas that the item contradicts", [text("Ho"), done(message("Hi")), completed()]],
    ["[DONE] in place of a terminal event", [done(message("Hi")), "[DONE]"]],
  ])("%s make one message", async (_, payloads) => {
    expect((await ask("responses", {}, [events(...payloads)])).items).toMatchObject([message("Hi")]);
  });

  test.each([
    ["only in the final output", [completed(call("a"), call("b"))]],
    ["done twice", [done(call("a"), 0), done(call("a"), 0), done(call("b"), 1), completed(call("a"), call("b"))]],
    ["done at another index", [added(call("a", ""), 0), done(call("a"), 1), done(call("b"), 2), completed()]],
    [
      "renamed on the way",
      [added({ ...call("x", ""), id: "i" }, 0), done({ ...call("a"), id: "i" }, 0), done(call("b"), 1), completed()],
    ],
    ["partly streamed, and listed in another order", [done(call("a"), 0), completed(call("b"), call("a"))]],
    ["all at index 0", [done(call("a"), 0), done(call("b"), 0), completed()]],
    [
      "interleaved and never done",
      [
        added(call("a", ""), 0),
        added(call("b", ""), 1),
        fragment('{"cmd":', 0),
        fragment('{"cmd":"b"}', 1),
        fragment('"a"}', 0),
        completed(),
      ],
    ],
    ["with arguments as objects", [done(call("a", { cmd: "a" })), done(call("b", { cmd: "b" })), completed()]],
  ])("calls that are %s run once each", async (_, payloads) => {
    expect(callsIn(await ask("responses", {}, [events(...payloads)]))).toEqual(shell("a", "b"));
  });

  test("a type that is only on the event line is read", async () => {
    const raw = `event: response.output_text.delta\ndata: {"delta":"Hi"}\n\n${sseFrame(completed())}`;
    expect((await ask("responses", {}, [{ raw }])).text).toBe("Hi");
  });

  test("an incomplete call does not run, and a refusal is final", async () => {
    const cut = await ask("responses", {}, [events(done({ ...call("a"), status: "incomplete" }), completed())]);
    expect(cut.calls).toMatchObject([{ name: "rejected_call" }]);
    const refusal = await ask("responses", {}, [
      events(completed({ type: "message", content: [{ type: "refusal", refusal: "No." }] })),
    ]);
    expect(refusal.error).toEqual({ code: "invalid_prompt", message: expect.stringContaining("No.") });
  });
});
