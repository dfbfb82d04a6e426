import {
  addFilePatch,
  assistantMessage,
  callTool,
  deferred,
  developerMessage,
  fakeWires,
  functionCall,
  functionOutput,
  functionTool,
  inputImage,
  loadCaptures,
  namespaceTool,
  PIXEL_PNG,
  toolSearchCall,
  toolSearchOutput,
  toolSearchTool,
  userMessage,
} from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { ALL_WIRES, ask, callsIn, profileOf, TRANSLATED } from "../testing/ask";
import { WIRES } from ".";

const ls = { name: "exec_command", arguments: { cmd: "ls" } };
const docs = namespaceTool("mcp__docs", [deferred(functionTool("find", { term: { type: "string" } }))]);

describe.each(ALL_WIRES)("%s", (wire) => {
  test.each(loadCaptures())("accepts the real request $name, and gets nothing private", async ({ body, headers }) => {
    const input = body.input.map(({ encrypted_content: _, ...item }) => item);
    const reply = await ask(wire, { tools: undefined, ...body, input }, undefined, { headers });
    expect(reply.text).toBe("Done.");
    expect(reply.raw + JSON.stringify(reply.headers)).not.toMatch(/installation.id|turn-metadata/);
  });

  test("text, reasoning, parallel calls and usage reach Codex", async () => {
    const usage = { input: 1000, cached: 900, output: 50, reasoning: 20 };
    const reply = await ask(wire, {}, [{ reasoning: "Plan.", text: "Héllo 😀", calls: [ls, ls], usage }]);
    expect(reply.text).toBe("Héllo 😀");
    expect(reply.items[0].summary).toEqual([{ type: "summary_text", text: "Plan." }]);
    expect(callsIn(reply)).toEqual(Array(2).fill(["exec_command", { cmd: "ls" }]));
    const countsApart = wire !== "ollama";
    expect(reply.usage).toMatchObject({
      input_tokens: 1000,
      input_tokens_details: { cached_tokens: countsApart ? 900 : 0 },
      output_tokens: 50,
      output_tokens_details: { reasoning_tokens: countsApart ? 20 : 0 },
      total_tokens: 1050,
    });
  });

  test("a JSON reply gives the same items as a stream", async () => {
    const scripted = { serial: 1, reasoning: "Plan.", text: "Hi", calls: [ls] };
    const streamed = await ask(wire, {}, [scripted]);
    const folded = await ask(wire, {}, [{ raw: JSON.stringify(fakeWires[wire].json(scripted)) }]);
    expect(folded.items).toEqual(streamed.items);
    expect(JSON.parse(JSON.stringify(folded.result.response.output))).toMatchObject(streamed.items);
  });

  test("parallel_tool_calls is never switched on", async () => {
    const { raw } = await ask(wire, { parallel_tool_calls: false });
    expect(raw).not.toContain('"parallel_tool_calls":true');
    expect((await ask(wire, { parallel_tool_calls: undefined })).raw).not.toContain("parallel_tool");
  });

  test("the client's sampling settings and output cap reach the model", async () => {
    const { raw } = await ask(wire, { temperature: 0, top_p: 0.25, max_output_tokens: 77, reasoning: undefined });
    for (const field of [/"temperature":0\b/, /"top_?p":0.25/i, /"(?:max\w*tokens|num_predict)":77/i])
      expect(raw).toMatch(field);
    expect((await ask(wire)).raw).not.toMatch(/"temperature"|"top_?p"/i);
  });

  test("the answer's schema reaches the model", async () => {
    const schema = {
      type: "object",
      properties: { a: { type: "string" } },
      required: ["a"],
      additionalProperties: false,
    };
    const { view } = await ask(wire, { text: { format: { type: "json_schema", name: "n", strict: true, schema } } });
    expect(view.outputSchema).toEqual(schema);
  });
});

describe.each(TRANSLATED)("%s", (wire) => {
  test("a freeform tool is a function with one string, there and back", async () => {
    const patch = addFilePatch("a.txt", 'say "hi" \\n');
    const first = await ask(wire, {}, [callTool("apply_patch", patch)]);
    expect(first.calls).toMatchObject([{ type: "custom_tool_call", name: "apply_patch", input: patch }]);
    expect(first.view.tools.find(({ name }) => name === "apply_patch").description).toContain("*** Update File:");
    const { view } = await ask(wire, { input: [userMessage("Go."), ...first.items] });
    expect(view.steps[1].calls).toMatchObject([{ name: "apply_patch", arguments: { input: patch } }]);
  });

  test("events come in blocks that do not overlap, and none changes once it is emitted", async () => {
    const [events, copies] = [[], []];
    const sink = { push: (event) => events.push(event) && copies.push(structuredClone(event)) };
    const decoder = WIRES[wire].createDecoder(sink, profileOf(wire));
    const frames = fakeWires[wire].write({ reasoning: "Plan.", text: "Checking.", calls: [ls, ls] });
    for (const [, data] of frames.matchAll(/^(?:data: )?(\{.*)/gm)) decoder.push(JSON.parse(data));
    if (events.at(-1).type !== "finish") decoder.end("done");
    expect(events).toEqual(copies);
    const blocks = events.filter(({ id }) => id).map(({ type, id }) => `${type} ${id};`);
    expect(blocks.join("")).toMatch(/^(?:block-start (\S+);(?:block-delta \1;)*block-end \1;){2,}$/);
  });

  test("the output cap leaves room for the prompt", async () => {
    const settings = { context_window: 40_000, max_output_tokens: 32_000 };
    const capFor = async (characters) => {
      const { raw } = await ask(wire, { input: [userMessage("x".repeat(characters))] }, undefined, { settings });
      return Number(/"(?:max\w*tokens|num_predict)":(\d+)/i.exec(raw)[1]);
    };
    expect(await capFor(10)).toBe(32_000);
    expect(await capFor(60_000)).toSatisfy((cap) => cap > 4096 && cap < 40_000 - 15_000);
    expect(await capFor(150_000)).toBe(4096);
  });

  test("numbers count up from 0, and every part that is added is done", async () => {
    const { events } = await ask(wire, {}, [{ reasoning: "Plan.", text: "Hi", calls: [ls] }]);
    expect(events.map((event) => event.sequence_number)).toEqual(events.map((_, at) => at));
    const named = (ending) => events.filter(({ type }) => type.endsWith(ending)).map(({ type }) => type.split(".")[1]);
    expect(named("part.done")).toEqual(named("part.added"));
  });

  test("a search goes up as a function and comes back as a client search", async () => {
    const reply = await ask(wire, { tools: [toolSearchTool()] }, [callTool("tool_search", { query: "docs" })]);
    expect(reply.calls).toMatchObject([
      { type: "tool_search_call", execution: "client", arguments: { query: "docs" } },
    ]);
  });

  test("what searches found is declared once, and keeps its namespace", async () => {
    const search = (id) => [toolSearchCall(id, "docs"), toolSearchOutput(id, [docs])];
    const input = [userMessage("Go."), ...search("s1"), ...search("s2")];
    const reply = await ask(wire, { tools: [toolSearchTool()], input }, [callTool("find", { term: "x" })]);
    expect(reply.view.tools.map(({ name }) => name)).toEqual(["tool_search", "mcp__docs__find"]);
    expect(reply.view.results[0].text).toContain("mcp__docs__find");
    expect(callsIn(reply)).toEqual([["mcp__docs.find", { term: "x" }]]);
  });

  test("one reply goes back as one step, with its reasoning", async () => {
    const first = await ask(wire, {}, [{ reasoning: "Plan.", text: "Checking.", calls: [ls, ls] }]);
    const outputs = first.calls.map((call) => functionOutput(call.call_id, "ok"));
    const { view } = await ask(wire, { input: [userMessage("Go."), ...first.items, ...outputs] });
    const own = view.steps.filter(({ role }) => role === "assistant");
    expect(own).toMatchObject([{ text: "Checking.", calls: [ls, ls] }]);
    expect(wire === "gemini" ? own[0].signature : own[0].reasoning).toMatch(wire === "gemini" ? /./ : "Plan.");
  });

  test("leading instructions make one system prompt, and a later notice stays in its place", async () => {
    const input = [
      developerMessage("Rules."),
      userMessage("Go."),
      assistantMessage("Hi."),
      developerMessage("Notice."),
    ];
    const { view } = await ask(wire, { instructions: "Base.", input });
    expect(view.steps.map(({ role, text }) => [role, text])).toEqual([
      ["system", "Base.\n\nRules."],
      ["user", "Go."],
      ["assistant", "Hi."],
      ["user", "Notice."],
    ]);
  });

  const withImages = [
    userMessage("See.", inputImage()),
    functionCall("c", "view_image"),
    functionOutput("c", [inputImage()]),
  ];

  test.each([true, false])("images never travel as text (images_in_results: %s)", async (images_in_results) => {
    const { view } = await ask(wire, { input: withImages }, undefined, { settings: { images_in_results } });
    expect(view.steps.flatMap(({ images }) => images)).toHaveLength(2);
    expect(view.steps.map(({ text }) => text).join()).not.toContain(PIXEL_PNG);
  });

  test("a text-only model gets a placeholder for each image", async () => {
    const { raw, notes } = await ask(wire, { input: withImages }, undefined, { settings: { images: false } });
    expect(raw).not.toContain(PIXEL_PNG);
    expect(raw.match(/cannot see images/g)).toHaveLength(2);
    expect(notes).toMatchObject([{ kind: "dropped" }]);
  });

  test("effort follows the latest update, at the nearest level that the model has", async () => {
    const input = [userMessage("Go."), { type: "configuration_update", reasoning: { effort: "xhigh" } }];
    const { raw, notes } = await ask(wire, { input, reasoning: { effort: "low" } });
    expect(raw).toMatch(/"high"/i);
    expect(notes).toMatchObject([{ kind: "downgrade", before: "xhigh", after: "high" }]);
  });

  test.each([{ external_web_access: false }, { external_web_access: true, indexed_web_access: true }])(
    "with %j, hosted search is offered only where it opens no pages",
    async (access) => {
      const tools = [functionTool("a"), { type: "web_search", ...access }, { type: "image_generation" }];
      const offered = async (web_search) => (await ask(wire, { tools }, undefined, { settings: { web_search } })).view;
      expect((await offered("none")).hostedTools).toEqual([]);
      expect((await offered("live")).hostedTools).toEqual([]);
      expect((await offered("indexed")).hostedTools).toHaveLength(["chat", "ollama"].includes(wire) ? 0 : 1);
    },
  );
});
