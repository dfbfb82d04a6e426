import {
  assistantMessage,
  DISLIKES,
  functionCall,
  functionOutput,
  functionTool,
  inputImage,
  userMessage,
} from "@dragoman/fixtures";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HostMemory } from "../index";
import { ALL_WIRES, ask, callsIn, events, httpError, TRANSLATED } from "../testing/ask";

const DONE = { text: "Done." };
const BAD = httpError(400, "Bad request.");
const nested = (levels) => (levels ? { type: "object", properties: { in: nested(levels - 1) } } : { type: "number" });
const PLAN = {
  ...functionTool("plan"),
  description: "Plans. ".repeat(200),
  parameters: {
    type: "object",
    properties: {
      day: { $ref: "#/$defs/day" },
      "ids[]": {},
      note: { anyOf: [{ type: "string" }, { type: "null" }] },
      level: { enum: [1, 2] },
      kind: { const: "plan" },
      tags: { type: ["array", "null"] },
      extra: { type: "object" },
      deep: nested(5),
    },
    $defs: { day: { type: "string", format: "date" } },
    additionalProperties: false,
  },
};
const WORDS = ["Context.", "See this.", "first result", "second result", "Go on.", "Again."];
const THREAD = {
  instructions: "Base prompt.",
  tools: [PLAN, functionTool("run")],
  input: [
    userMessage("Context."),
    userMessage("See this.", inputImage()),
    { type: "reasoning", summary: [], content: [{ type: "reasoning_text", text: "Hm." }] },
    functionCall("call_long_one", "run"),
    functionCall("call_long_two", "run"),
    functionOutput("call_long_one", "first result"),
    functionOutput("call_long_two", [{ type: "input_text", text: "second result" }, inputImage()]),
    userMessage("Go on."),
    assistantMessage("Going."),
    userMessage("Again."),
  ],
  reasoning: { effort: "high" },
  include: ["reasoning.encrypted_content"],
  prompt_cache_key: "thread",
  tool_choice: "auto",
  parallel_tool_calls: true,
};

const hostWith =
  (dislikes, refusal = BAD) =>
  (_view, request) =>
    dislikes.some(({ refuses }) => refuses(request)) ? refusal : DONE;
const dislike = (name) => DISLIKES.filter((each) => each.name === name);
const imagesSent = ({ view }) => view.steps.flatMap(({ images }) => images).length;

describe.each(ALL_WIRES)("%s", (wire) => {
  const possible = DISLIKES.filter(({ wires }) => wires.includes(wire));

  test("any set of dislikes is got past within 8 requests, and the next step costs one", async () => {
    const sets = fc.subarray(
      possible.filter(({ isContrary }) => !isContrary),
      { minLength: 1 },
    );
    await fc.assert(
      fc.asyncProperty(sets, async (dislikes) => {
        const options = { memory: new HostMemory() };
        const first = await ask(wire, THREAD, hostWith(dislikes), options);
        expect([first.text, first.view.tools.length]).toEqual(["Done.", 2]);
        expect(first.sent.length).toBeLessThanOrEqual(8);
        expect([...WORDS, "Base prompt.", "Plans."].filter((words) => !first.raw.includes(words))).toEqual([]);
        const input = [...THREAD.input, ...first.items, userMessage("More.")];
        expect((await ask(wire, { ...THREAD, input }, hostWith(dislikes), options)).sent).toHaveLength(1);
      }),
      { numRuns: 30 },
    );
  });

  test.each(possible)("a host that dislikes $name keeps the effort and images that it can", async (one) => {
    const reply = await ask(wire, THREAD, hostWith([one]));
    const others = possible.filter(({ costs }) => /^(?:effort|images)$/.test(costs) && costs !== one.costs);
    expect([reply.text, others.filter(({ refuses }) => !refuses(reply))]).toEqual(["Done.", []]);
    if (!one.costs && !one.isContrary) expect(reply.sent.length).toBeLessThanOrEqual(2);
  });

  test("a hopeless refusal is bounded, shows the first words, and teaches nothing", async () => {
    const memory = new HostMemory();
    const words = ["The moon is in the wrong house.", "No."];
    const { sent, error } = await ask(wire, THREAD, () => httpError(400, words.shift() ?? "Still no."), { memory });
    expect([sent.length <= 8, error.message]).toEqual([true, expect.stringContaining("wrong house")]);
    expect((await ask(wire, THREAD, [DONE], { memory })).raw).toBe(sent[0].raw);
  });
});

describe.each(TRANSLATED)("%s", (wire) => {
  test("the form that loses nothing keeps all that any other could cost", async () => {
    const costly = DISLIKES.filter(({ wires, costs }) => costs && wires.includes(wire));
    const { sent } = await ask(wire, THREAD, [BAD, DONE]);
    const present = (request) => costly.filter(({ refuses }) => refuses(request)).map(({ name }) => name);
    expect(present(sent[1])).toEqual(present(sent[0]));
  });

  test("a 500 gets the same bytes once, and then a plain form that holds for its thread alone", async () => {
    const memory = new HostMemory();
    const template = hostWith(dislike("two turns of one role"), httpError(500, "Internal error."));
    const tries = (prompt_cache_key) => ask(wire, { ...THREAD, prompt_cache_key }, template, { memory });
    const { sent, text } = await tries("a");
    expect([text, sent.length, sent[1].raw]).toEqual(["Done.", 3, sent[0].raw]);
    const counts = [];
    for (const thread of "abc") counts.push((await tries(thread)).sent.length);
    expect(counts).toEqual([1, 3, 3]);
  });

  test("a nearly full thread that is refused in its lossless form too has overflowed", async () => {
    const input = [userMessage("Context."), userMessage("word ".repeat(90_000))];
    const { error, sent } = await ask(wire, { ...THREAD, input }, () => BAD);
    expect([error.code, sent.length]).toEqual(["context_length_exceeded", 2]);
  });

  test("an object that went as a string comes back as an object", async () => {
    const call = { name: "plan", arguments: { extra: '{"a":1}', deep: { in: { in: { in: '{"in":{"in":2}}' } } } } };
    const reply = await ask(wire, THREAD, [{ calls: [call] }], { settings: { schema_form: "minimal" } });
    expect(reply.view.tools[0].schema.properties.extra.type).toBe("string");
    expect(callsIn(reply)).toEqual([["plan", { extra: { a: 1 }, deep: { in: { in: { in: { in: { in: 2 } } } } } }]]);
  });

  test.each([
    ["a 422", httpError(422, { detail: [{ msg: "Value error" }] })],
    ["a refusal in the stream", events({ type: "error", error: { message: "No.", code: 400 } })],
    ["a bare error in the stream", events({ type: "error", error: { message: "No." } })],
  ])("%s is got past too", async (_name, refusal) => {
    expect((await ask(wire, THREAD, hostWith(dislike("two turns of one role"), refusal))).text).toBe("Done.");
  });

  test("an illegal property name goes, and comes back in the call", async () => {
    const host = (view, request) => {
      if (dislike("an odd property name")[0].refuses(request)) return BAD;
      const key = Object.keys(view.tools[0].schema.properties)[1];
      return { calls: [{ name: "plan", arguments: { [key]: [7] } }] };
    };
    expect(callsIn(await ask(wire, THREAD, host))).toEqual([["plan", { "ids[]": [7] }]]);
  });

  test.each([
    [BAD, 1],
    [httpError(400, "At most 5 image(s) may be provided."), 4],
    [httpError(413, "Too large."), 3],
  ])("after %j the newest images stay", async (refusal, kept) => {
    const input = [1, 2, 3, 4, 5, 6].map((at) => userMessage(`Shot ${at}.`, inputImage()));
    const reply = await ask(wire, { input }, (_view, request) => (imagesSent(request) > 5 ? refusal : DONE));
    expect(imagesSent(reply)).toBe(kept);
    expect(reply.raw.lastIndexOf("older image")).toBeLessThan(reply.raw.indexOf("Shot 6."));
  });

  test("an image that is too large is scaled down, and not left out", async () => {
    // The start of a PNG of 2048 by 1024 pixels.
    const wide = "iVBORw0KGgoAAAANSUhEUgAACAAAAAQACAAAAAA=";
    const input = [userMessage("See.", { type: "input_image", image_url: `data:image/png;base64,${wide}` })];
    const shrinkImage = async () => inputImage().image_url;
    const reply = await ask(wire, { input }, (_view, { raw }) => (raw.includes(wide) ? BAD : DONE), { shrinkImage });
    expect([reply.text, imagesSent(reply)]).toEqual(["Done.", 1]);
  });
});

test.each([
  ["chat", "missing content", "effort"],
  ["chat", "no cap", "past reasoning"],
  ["responses", "a list of text parts", "a cache key"],
  ["responses", "a cache key", "effort"],
])("on %s, a host that dislikes %s and %s is got past, and `store` stays", async (wire, ...names) => {
  const input = [
    userMessage("Go."),
    assistantMessage("Going."),
    functionCall("call_one", "run"),
    functionOutput("call_one", "ran"),
  ];
  const { text, body, sent } = await ask(wire, { ...THREAD, input }, hostWith(names.flatMap(dislike)));
  expect([text, body.store]).toEqual(["Done.", sent[0].body.store]);
});

test.each([
  ["minimal", { type: "integer", anyOf: [{ minimum: 1 }, { maximum: -1 }] }, { type: "integer" }],
  ["minimal", { allOf: [{ description: "A count." }, { type: "integer" }] }, { type: "integer" }],
  ["minimal", { minimum: 1 }, { type: "number" }],
  [
    "minimal",
    { oneOf: ["a", "b"].map((tag) => ({ properties: { tag: { const: tag } } })) },
    { properties: { tag: { enum: ["a", "b"] } } },
  ],
  ["typed", { type: ["string", "number"], enum: ["a"] }, { anyOf: [{ type: "string", enum: ["a"] }] }],
])("the %s form of %j asks for what the tool accepts", async (schema_form, value, expected) => {
  const tools = [{ ...PLAN, parameters: { type: "object", properties: { value } } }];
  const { view } = await ask("chat", { tools }, [DONE], { settings: { schema_form } });
  expect(view.tools[0].schema.properties.value).toMatchObject(expected);
});

describe("`store: false`", () => {
  const storesOf = async (refusal) =>
    (await ask("responses", THREAD, () => refusal)).sent.map(({ body }) => body.store);

  test.each([
    "Bad request.",
    "Invalid request: the vector store is not supported here.",
    "Unexpected error: could not store the conversation.",
    'Invalid body: {"model":"m","store":false,"stream":true}',
    "Invalid schema for function 'store': properties.store is not supported",
  ])("stays after %j", async (said) => {
    expect(new Set(await storesOf(httpError(400, said)))).toEqual(new Set([false]));
  });

  test.each([
    { error: { message: "Unknown parameter.", param: "store" } },
    "Unsupported parameter: 'store'",
    "Unrecognized request argument supplied: store",
    "store: Extra inputs are not permitted",
    "property 'store' is unsupported",
    'Invalid JSON payload received. Unknown name "store": Cannot find field.',
    "This model does not support parameters: ['store']",
    "Store must be set to true",
    { detail: [{ loc: ["body", "store"], msg: "Extra inputs are not permitted" }] },
  ])("goes after %j", async (said) => {
    expect((await storesOf(httpError(400, said))).slice(0, 2)).toEqual([false, undefined]);
  });
});

describe("a cure that loses something", () => {
  async function steps(count, host, memory) {
    const replies = [];
    while (replies.length < count) replies.push(await ask("responses", THREAD, host, { memory }));
    return replies;
  }

  test.each([2, 3, 4, 5, 6, 7])("is gone three steps after %d passing refusals", async (refusals) => {
    const memory = new HostMemory();
    await ask("responses", THREAD, [...Array(refusals).fill(BAD), DONE], { memory });
    const later = (await steps(4, () => DONE, memory)).slice(2);
    expect(later.map((reply) => [reply.body.reasoning?.effort, imagesSent(reply)])).toEqual([
      ["high", 2],
      ["high", 2],
    ]);
  });

  test("is tested ever more rarely while the host needs it, at one request each time", async () => {
    const [, ...later] = await steps(50, hostWith(dislike("effort")), new HostMemory());
    const tests = later.flatMap(({ sent }, at) => (sent.length > 1 ? [[at + 1, sent.length]] : []));
    expect(tests).toEqual([
      [3, 2],
      [12, 2],
      [45, 2],
    ]);
  });

  test("is narrowed to what the host needs, if it came with others", async () => {
    const memory = new HostMemory();
    await ask("responses", THREAD, [...Array(7).fill(BAD), DONE], { memory });
    const { body, ...last } = (await steps(25, hostWith(dislike("a cache key")), memory)).at(-1);
    expect([body.reasoning?.effort, imagesSent(last), body.prompt_cache_key]).toEqual(["high", 2, undefined]);
  });
});

test("a balance that covers a smaller cap is used, and an empty one is said at once", async () => {
  const afford = (tokens) => httpError(402, `You requested up to 65536 tokens, but can only afford ${tokens}.`);
  expect((await ask("chat", {}, [afford(8000), DONE])).body.max_tokens).toBe(6000);
  expect((await ask("chat", {}, [afford(9)])).code).toBe("out_of_quota");
});
