import {
  agentMessage,
  assistantMessage,
  callTool,
  customCall,
  customOutput,
  deferred,
  developerMessage,
  fakeWires,
  functionCall,
  functionOutput,
  functionTool,
  inputImage,
  namespaceTool,
  reasoningItem,
  seal,
  shellModeTools,
  toolSearchCall,
  toolSearchOutput,
  toolSearchTool,
  userMessage,
} from "@dragoman/fixtures";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ALL_WIRES, ask, profileOf, TRANSLATED } from "../testing/ask";

const tools = [...shellModeTools(), toolSearchTool()];
const ls = (id, text = '{"cmd":"ls"}') => functionCall(id, "exec_command", text);

const text = fc.oneof(fc.constantFrom("", " ", "words"), fc.string({ unit: "grapheme", maxLength: 8 }));
const id = fc.constantFrom("c1", "c2", "", "a:b", "a.b", "x".repeat(300));
const output = fc.oneof(text, fc.constant([inputImage()]));
const found = fc
  .constantFrom("a", "b.c", "x".repeat(80))
  .map((name) => [namespaceTool("mcp__m", [deferred(functionTool(name))])]);
const pair = fc.oneof(
  fc
    .tuple(id, fc.constantFrom('{"cmd":"ls"}', '{"cmd":"cat /a', "", "[]"), output)
    .map(([at, given, out]) => [ls(at, given), functionOutput(at, out)]),
  fc.tuple(id, text, output).map(([at, input, out]) => [customCall(at, "apply_patch", input), customOutput(at, out)]),
  fc.tuple(id, found).map(([at, hits]) => [toolSearchCall(at, "q"), toolSearchOutput(at, hits)]),
  id.map((at) => [functionCall(at, "gone", {}, "mcp__gone"), functionOutput(at, "ok")]),
);
const notice = fc.oneof(
  text.map((each) => userMessage(`Go. ${each}`)),
  text.map(developerMessage),
  fc.constantFrom(userMessage(inputImage()), agentMessage("Task:", "Fix it."), {
    type: "function_call_output",
    name: "note",
    output: "Wake up.",
  }),
);
const said = fc.oneof(
  text.map(assistantMessage),
  fc.constantFrom(reasoningItem("Foreign.", "dragoman.v1:{}"), reasoningItem("Bare."), {
    type: "web_search_call",
    status: "completed",
  }),
);

/** What Codex adds between two requests: one reply, then its results or a message. */
const round = fc
  .tuple(fc.array(said, { maxLength: 2 }), fc.array(pair, { maxLength: 3 }), fc.array(notice, { maxLength: 2 }))
  .map(([words, pairs, notices]) => [
    ...words,
    ...pairs.map(([call]) => call),
    ...pairs.map(([, out]) => out),
    ...notices,
    ...(pairs.length > 0 ? [] : [userMessage("Next.")]),
  ]);
/** Halves of pairs, in any order. */
const damaged = fc.array(
  fc.oneof(
    said,
    notice,
    fc.tuple(pair, fc.nat(1)).map(([halves, at]) => halves[at]),
  ),
  { minLength: 1, maxLength: 12 },
);

describe.each(TRANSLATED)("%s", (wire) => {
  test("a strict host accepts any history, however damaged", async () => {
    await fc.assert(
      fc.asyncProperty(damaged, async (input) => {
        expect((await ask(wire, { tools, input })).text).toBe("Done.");
      }),
    );
  });

  test("each request starts with the one before", async () => {
    const withoutMarks = (raw) => JSON.parse(raw.replaceAll(',"cache_control":{"type":"ephemeral"}', ""));
    // Anthropic merges neighbouring user messages, so the comparison is by block.
    const turnsOf = (body) =>
      (body.input ?? body.contents ?? body.messages).flatMap((each) => (wire === "anthropic" ? each.content : each));
    const toolsOf = (body) => body.tools[0].functionDeclarations ?? body.tools;
    await fc.assert(
      fc.asyncProperty(fc.array(round, { maxLength: 3 }), round, async (rounds, next) => {
        const input = [developerMessage("Base."), userMessage("Go."), ...rounds.flat()];
        const before = withoutMarks((await ask(wire, { tools, input })).raw);
        const after = withoutMarks((await ask(wire, { tools, input: [...input, ...next] })).raw);
        for (const of of [turnsOf, toolsOf]) expect(of(after).slice(0, of(before).length)).toEqual(of(before));
        for (const key of ["system", "instructions", "systemInstruction"]) expect(after[key]).toEqual(before[key]);
      }),
      { numRuns: 60 },
    );
  });

  test("a reply that Codex had to ask for again extends the request that it answered, without the lost reasoning", async () => {
    const frames = fakeWires[wire].frames({ reasoning: "Lost.", text: "A long opening, which is then cut off." });
    const cut = await ask(wire, {}, [{ raw: frames.slice(0, wire === "gemini" ? -1 : -5).join(""), breaks: true }]);
    let ids = 0;
    const input = [userMessage("Go."), assistantMessage("Kept."), ...cut.items];
    const retry = await ask(
      wire,
      { input },
      [{ reasoning: "Again.", calls: [{ name: "exec_command", arguments: { cmd: "ls" } }] }],
      { newId: () => `other${++ids}` },
    );
    const { view, raw } = await ask(wire, { input: [...input, ...retry.items] });
    const said = ({ steps }) => steps.map(({ role, text }) => [role, text]);
    expect(said(view).slice(0, 3)).toEqual(said(retry.view));
    const direct = await ask(wire, { input: [userMessage("Go."), ...cut.items, ...retry.items] });
    expect([raw.includes("Continue."), direct.raw.includes("Lost.")]).toEqual([true, false]);
  });

  test("half of a surrogate pair in past arguments is replaced", async () => {
    const input = [
      userMessage("Go."),
      ls("a", '{"cmd":"\\ud83d \\ud83d\\ude00 \\\\ud83d"}'),
      functionOutput("a", "ok"),
    ];
    expect((await ask(wire, { input })).view.steps[1].calls[0].arguments.cmd).toBe("\ufffd 😀 \\ud83d");
  });

  test("lowering and restoring round-trip", async () => {
    const name = fc.string({ minLength: 1, maxLength: 80 });
    await fc.assert(
      fc.asyncProperty(name, name, fc.string({ unit: "grapheme" }), async (namespace, own, value) => {
        const declared = [namespaceTool(`n${namespace}`, [functionTool(own, { value: { type: "string" } })])];
        const first = await ask(wire, { tools: declared }, [(view) => callTool(view.tools[0].name, { value })(view)]);
        expect(first.calls).toMatchObject([
          { namespace: `n${namespace}`, name: own, arguments: JSON.stringify({ value }) },
        ]);
        const { view } = await ask(wire, { tools: declared, input: [userMessage("Go."), ...first.items] });
        expect(view.steps[1].calls).toMatchObject([{ name: first.view.tools[0].name, arguments: { value } }]);
      }),
      { numRuns: 40 },
    );
  });

  test.each([
    [
      "a notice between results",
      [ls("a"), ls("b"), functionOutput("a", "1"), developerMessage("N"), functionOutput("b", "2")],
      ["tool:1", "tool:2", "user:N"],
    ],
    ["a call with no output", [ls("a"), userMessage("Stop.")], [expect.stringContaining("interrupted"), "user:Stop."]],
    ["an output with no call", [functionOutput("z", "stray")], [expect.stringMatching(/^user:.*stray$/s)]],
    [
      "an instruction with no call id",
      [assistantMessage("Hi."), { type: "function_call_output", name: "beat", output: "Wake." }],
      ["user:[Output from beat]\nWake."],
    ],
    ["broken past arguments", [ls("a", '{"cmd":"cat /a'), functionOutput("a", "parse error")], ["tool:parse error"]],
    ["a reused id", [ls("a"), functionOutput("a", "1"), ls("a"), functionOutput("a", "2")], ["tool:1", "tool:2"]],
    [
      "an id reused after an interruption",
      [ls("a"), userMessage("U"), ls("a"), functionOutput("a", "2")],
      [expect.stringContaining("interrupted"), "user:U", "tool:2"],
    ],
    ["a last word from the assistant", [assistantMessage(""), assistantMessage("Hi.")], ["user:Continue."]],
  ])("a thread with %s works again", async (_, items, expected) => {
    const { steps } = (await ask(wire, { input: [userMessage("Go."), ...items] })).view;
    const rest = steps.filter(({ role }) => role !== "assistant").map(({ role, text }) => `${role}:${text}`);
    expect(
      rest
        .join("|")
        .replace(/^user:Go\.(\||\n)/, (_, joint) => (joint === "|" ? "" : "user:"))
        .split("|"),
    ).toEqual(expected);
  });

  test.each([
    ["an agent's task", agentMessage("Payload:", seal("native", "Fix it."))],
    ["a summary", { type: "compaction", encrypted_content: seal("native", "Summary.") }],
  ])("%s that only OpenAI can read is a clear error", async (_, item) => {
    const { code, sent, error } = await ask(wire, { input: [item] });
    expect([code, sent, error.code]).toEqual(["foreign_ciphertext", [], "invalid_prompt"]);
  });
});

test("OpenAI accepts any history, however damaged", async () => {
  await fc.assert(
    fc.asyncProperty(damaged, async (input) => {
      expect((await ask("native", { tools, input })).text).toBe("Done.");
    }),
  );
});

describe.each(ALL_WIRES)("a turn begun on %s", (from) => {
  const begun = async () => {
    const { items, calls } = await ask(from, {}, [
      { reasoning: "Secret plan.", sealed: true, calls: [{ name: "exec_command", arguments: { cmd: "ls" } }] },
    ]);
    return [userMessage("Go."), ...items, functionOutput(calls[0].call_id, "ok")];
  };

  test.each(ALL_WIRES)("goes on at another provider on %s, without its state", async (to) => {
    const other = { ...profileOf(to), provider: "other" };
    const { raw, view } = await ask(to, { input: await begun() }, undefined, { profiles: [other] });
    expect(view.results).toMatchObject([{ text: "ok" }]);
    // OpenAI's own endpoints can read each other's state.
    expect(/Secret plan|gAAAA|dragoman\.v1|"signature"|"thoughtSignature":"(?!skip)/.test(raw)).toBe(
      from === "native" && to === "native",
    );
  });
});

test.each([
  ["chat", '"signs":"reasoning","state":{"field":"reasoning"}', '"reasoning":"Plan."'],
  ["responses", '"signs":"reasoning","state":{"form":"summary","encrypted":"BLOB"}', '"encrypted_content":"BLOB"'],
  [
    "anthropic",
    '"signs":"reasoning","state":{"signature":"SIG"}',
    '{"type":"thinking","thinking":"Plan.","signature":"SIG"}',
  ],
  ["gemini", '"signs":"call","state":{"signature":"SIG"}', '"thoughtSignature":"SIG"'],
])("a stored version 1 envelope of %s opens, for its own model only", async (wire, rest, replayed) => {
  const send = async (model) => {
    const envelope = `dragoman.v1:{"issuer":{"provider":"fake-${wire}","model":"${model}","wire":"${wire}"},${rest}}`;
    const input = [userMessage("Go."), reasoningItem("Plan.", envelope), ls("c"), functionOutput("c", "ok")];
    return (await ask(wire, { input }, undefined, { isLenient: true })).raw;
  };
  expect(await send("scripted")).toContain(replayed);
  expect(await send("another")).not.toContain(replayed);
});

test("a stored version 1 summary opens", async () => {
  const input = [{ type: "compaction", encrypted_content: 'dragoman.v1:{"summary":"So far."}' }];
  expect(fakeWires.chat.read((await ask("chat", { input })).body).steps[0].text).toContain("So far.");
});
