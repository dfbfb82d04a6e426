import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ask, callsIn, events, TRANSLATED } from "../../testing/ask";
import { leakedCalls } from "./leaked-calls";

const CMD = "cat <a> &\n  b";
const JSON_ARGUMENTS = JSON.stringify({ cmd: CMD, yield_time_ms: 5 });
const HERMES = `<tool_call>\n{"name":"exec_command","arguments":${JSON_ARGUMENTS}}\n</tool_call>`;
const MARKUPS = {
  DSML: `<｜DSML｜function_calls>\n<｜DSML｜invoke name="exec_command">\n<｜DSML｜parameter name="cmd" string="true">${CMD}</｜DSML｜parameter>\n<｜DSML｜parameter name="yield_time_ms" string="false">5</｜DSML｜parameter>\n</｜DSML｜invoke>\n</｜DSML｜function_calls>`,
  "DeepSeek V3.1": `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>exec_command<｜tool▁sep｜>${JSON_ARGUMENTS}<｜tool▁call▁end｜><｜tool▁calls▁end｜>`,
  "DeepSeek V3": `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>exec_command\n\`\`\`json\n${JSON_ARGUMENTS}\n\`\`\`<｜tool▁call▁end｜><｜tool▁calls▁end｜>`,
  Qwen: HERMES,
  "a list in tags": `<tool_call>[{"name":"exec_command","arguments":${JSON_ARGUMENTS}}]</tool_call>`,
  "Qwen Coder": `<tool_call>\n<function=exec_command>\n<parameter=cmd>\n${CMD}\n</parameter>\n<parameter=yield_time_ms>\n5\n</parameter>\n</function>\n</tool_call>`,
  GLM: `<tool_call>exec_command\n<arg_key>cmd</arg_key>\n<arg_value>${CMD}</arg_value><arg_key>yield_time_ms</arg_key><arg_value>5</arg_value></tool_call>`,
  Kimi: `<|tool_calls_section_begin|><|tool_call_begin|>functions.exec_command:0<|tool_call_argument_begin|>${JSON_ARGUMENTS}<|tool_call_end|><|tool_calls_section_end|>`,
};
const CALL = ["exec_command", { cmd: CMD, yield_time_ms: 5 }];
const PROSE = {
  "in a fence": `Like so:\n\`\`\`xml\n${HERMES}\n\`\`\``,
  "in a fence that is never closed": `~~~\n${HERMES}`,
  "in inline code": "Use `<tool_call>` or `<think>x</think>`.",
  "in a sentence": `The model writes ${HERMES}`,
  "in a quote": `> Look:${HERMES}`,
  "with words after it": `${HERMES}\nThat is the format.`,
  "cut off": HERMES.slice(0, -5),
  "for an unknown tool": HERMES.replace("exec_command", "get_weather"),
  "after a sentence": `The log ends with this line, which I did not run:\n\n${HERMES}`,
  "indented as code": `    ${HERMES}`,
  "in special tokens, after words": `Checking.${MARKUPS.DSML}`,
  "in special tokens, with words between": `${MARKUPS.Kimi}\nOr else:\n${MARKUPS.Kimi}`,
  "only begun": "a <\n<tool",
  "a tag that only starts alike": "<thinker> said </think>",
};
const BROKEN = {
  "a parameter that is not closed": MARKUPS["Qwen Coder"].replace("</parameter>", ""),
  "a parameter that is not opened": MARKUPS["Qwen Coder"].replace("<parameter=yield_time_ms>", ""),
  "a parameter given twice": MARKUPS["Qwen Coder"].replace("yield_time_ms", "cmd"),
  "a value that is not closed": MARKUPS.GLM.replace("</arg_value>", ""),
  "a special token missing": MARKUPS.DSML.replace("</｜DSML｜parameter>", ""),
  "a key beside the arguments": HERMES.replace('"arguments"', '"workdir":"sub","arguments"'),
  "a key given twice": HERMES.replace("yield_time_ms", "cmd"),
  "one broken call of two": MARKUPS.GLM + MARKUPS.GLM.replace("</arg_value>", ""),
};

describe.each(TRANSLATED)("%s", (wire) => {
  test.each(Object.entries(MARKUPS))("calls in the markup of %s become real ones", async (_, markup) => {
    const reply = await ask(wire, {}, [{ text: `\n${markup}\n${markup}\n` }]);
    expect([reply.text, callsIn(reply)]).toEqual(["", [CALL, CALL]]);
  });

  test.each(Object.entries(PROSE))("markup %s stays text and never runs", async (_, text) => {
    expect(await ask(wire, {}, [{ text }, { text: "NONE" }])).toMatchObject({ text, calls: [] });
  });

  test.each(Object.entries(BROKEN))("markup with %s is rejected", async (_, text) => {
    const { calls } = await ask(wire, {}, [{ text }]);
    expect(calls).toMatchObject([{ name: "rejected_call", arguments: expect.stringContaining("real tool call") }]);
  });

  test.each(["<|tool_call|>", "<tool_call>", "[TOOL_CALLS]"])(
    "a list after %s runs, unless a part is no call",
    async (tag) => {
      const call = `{'name': 'exec_command', 'arguments': ${JSON_ARGUMENTS}}`;
      expect(callsIn(await ask(wire, {}, [{ text: `${tag}[${call}, ${call}]` }]))).toEqual([CALL, CALL]);
      const text = `${tag}[${call}, 3]`;
      expect(await ask(wire, {}, [{ text }, { text: "NONE" }])).toMatchObject({ text, calls: [] });
    },
  );

  test("a call that is quoted from a longer list does not run", async () => {
    const call = `{"name": "exec_command", "arguments": ${JSON_ARGUMENTS}}`;
    const input = [{ role: "user", content: `Show the first: [TOOL_CALLS][${call}, {"name": "other"}]` }];
    const text = `[TOOL_CALLS][${call}]`;
    expect(await ask(wire, { input }, [{ text }])).toMatchObject({ text, calls: [] });
  });

  test("reasoning before a call, and end tokens after it, are not words", async () => {
    expect(callsIn(await ask(wire, {}, [{ text: `<think>Hm.</think>\n${HERMES}<|im_end|>` }]))).toEqual([CALL]);
  });

  test("markup beside a real call, or in a reply that was cut, never runs", async () => {
    const real = await ask(wire, {}, [{ text: HERMES, calls: [{ name: "exec_command", arguments: { cmd: "ls" } }] }]);
    expect(callsIn(real)).toEqual([["exec_command", { cmd: "ls" }]]);
    expect((await ask(wire, {}, [{ text: HERMES, stop: "length" }])).calls).toEqual([]);
  });

  test("reasoning tags at the start are reasoning, and what is in them never runs", async () => {
    const { items } = await ask(wire, {}, [{ text: `\n<think>Try:\n${HERMES}</think>\n\nHi` }]);
    expect(items).toMatchObject([{ summary: [{ text: `Try:\n${HERMES}` }] }, { content: [{ text: "Hi" }] }]);
  });
});

test("how text is split into deltas changes nothing", async () => {
  const pieces = fc.constantFrom(
    "<think>",
    "</think>",
    "\n",
    "```",
    "`",
    "Hi.",
    " ",
    "<",
    "<tool",
    HERMES,
    MARKUPS.DSML,
  );
  const replyTo = async (deltas) => {
    const chunks = deltas.map((content) => ({ choices: [{ delta: { content } }] }));
    const { items, code } = await ask("chat", {}, () => events(...chunks, "[DONE]"));
    return { items, code };
  };
  await fc.assert(
    fc.asyncProperty(fc.array(pieces, { maxLength: 6 }), fc.integer({ min: 1, max: 9 }), async (parts, size) => {
      const text = parts.join("");
      expect(await replyTo(text.match(new RegExp(`.{1,${size}}`, "gs")) ?? [])).toEqual(await replyTo([text]));
    }),
    { numRuns: 200 },
  );
});

test("words in another message of the reply count too, and a message that starts again is judged anew", () => {
  const message = (id, text, finalText) => [
    { type: "block-start", id, kind: "text" },
    { type: "block-delta", id, text },
    { type: "block-end", id, finalText },
  ];
  const after = (...messages) => {
    const seen = [];
    const stage = leakedCalls(
      () => true,
      () => {},
    )({ push: (event) => seen.push(event) });
    for (const event of [...messages.flat(), { type: "finish", reason: "stop" }]) stage.push(event);
    return seen.slice(0, -1);
  };
  for (const messages of [
    [message("a", "Not run:"), message("b", "<", HERMES)],
    [message("a", HERMES), message("b", "That was it.")],
  ]) {
    expect(after(...messages)).toEqual(messages.flat());
  }
  expect(after(message("a", "tool_call>", HERMES)).slice(2)).toMatchObject([{ finalText: "" }, { type: "call" }]);
});
