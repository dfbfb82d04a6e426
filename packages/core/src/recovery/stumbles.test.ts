import { functionCall, functionOutput, userMessage } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { ask, callsIn, events, httpError, TRANSLATED } from "../testing/ask";

const LS = { name: "exec_command", arguments: { cmd: "ls" } };
const JSON_CALL = JSON.stringify(LS);
const QWEN = "<tool_call>\n<function=exec_command>\n<parameter=cmd>\nls\n</parameter>\n</function>\n</tool_call>";
const QUOTATION = `The log ends with:\n\n${QWEN}`;
const delta = (fields, finish_reason) => ({ choices: [{ delta: fields, finish_reason }] });
const fenced = (json) => `\`\`\`json\n${json}\n\`\`\``;
const inPieces = (field, text, size) => {
  const pieces = text.match(new RegExp(`.{1,${size}}`, "gs")).map((piece) => delta({ [field]: piece }));
  return events(...pieces, delta({}, "stop"), "[DONE]");
};
const messagesOf = ({ items }) => items.filter(({ type }) => type === "message").map(({ content }) => content[0].text);

describe("a call written as text", () => {
  test.each([
    QWEN,
    '<minimax:tool_call>\n<invoke name="exec_command">\n<parameter name="cmd">ls</parameter>\n</invoke>',
    '<|use|>exec_command<|with|>{"cmd":"ls"}<|go|>',
    '[TOOL_CALLS]exec_command[ARGS]{"cmd":"ls"}',
    '<|channel|>commentary to=functions.exec_command <|constrain|>json<|message|>{"cmd":"ls"}',
    '<tool_call>\n{"name":"exec_command","arguments":{"cmd":"ls',
    "<exec_command>\n<cmd>ls</cmd>\n</exec_command>\nI will wait for the result.",
    `{'name': 'exec_command', 'arguments': {'cmd': 'ls', 'login': False}}`,
    `{'name': 'exec_command', 'arguments': {'cmd': 'ls'}}`,
    '{"thought": "I need to list the files.", "name": "exec_command", "arguments": {"cmd": "ls"}}',
    '{"arguments": {"cmd": "echo hello big world"}, "name": "exec_command"}',
    `[${JSON_CALL}]`,
    `<tool_call>[${JSON_CALL}]</tool_call>`,
    `<|tool_call|>[${JSON_CALL}]`,
    '{"exec_command": {"cmd": "ls"}}',
    '{"tool": "exec_command", "cmd": "ls"}',
    `{"tool_calls": [{"type": "function", "function": ${JSON_CALL}}]}`,
    '<exec_command cmd="ls" />',
    JSON_CALL,
    '{"arguments": {"cmd": "ls"}, "name": "exec_command"}',
    'exec_command({cmd: "ls"})',
    'await tools.exec_command({cmd: "echo `date`"});',
    '[exec_command(cmd="ls")]',
    'Action: exec_command\nAction Input: {"cmd": "ls"}',
    "⟦exec_command⟧ cmd=ls",
    "@@call exec_command\ncmd: ls\n@@end",
  ])("%j is asked for again, and leaves no markup", async (markup) => {
    const reply = await ask("chat", {}, [{ text: `I will list it.\n${markup}` }, { calls: [LS] }]);
    expect([reply.text.trim(), callsIn(reply)]).toEqual(["I will list it.", [[LS.name, LS.arguments]]]);
    const [said, told] = reply.body.messages.slice(-2);
    expect(said.content).toContain(markup);
    expect(told.content).not.toContain("exec_command");
  });

  describe.each([
    "[step 2]",
    "[1] [x]",
    "{ok}",
    '{"a":1}',
    "So</think>",
    "<b>Next</b>",
    "Vec<T>",
    "a < b",
    "In [0, 5) only",
    "x <y and",
    "<hr/>",
    "<tool_response>ok</tool_response>",
  ])("after %j", (lead) => {
    test.each([
      '<invoke name="exec_command">\n<parameter name="cmd">ls</parameter>\n</invoke>',
      "<exec_command>\n<command>ls</command>\n</exec_command>",
      '{"arguments": {"cmd": "ls"}, "name": "exec_command"}',
      'exec_command({cmd: "ls"})',
    ])("%j is found, and only the call is left out", async (markup) => {
      const reply = await ask("chat", {}, [{ text: `${lead}\n${markup}` }, { calls: [LS] }]);
      expect([reply.text, reply.calls.length]).toEqual([`${lead}\n`, 1]);
    });
  });

  test.each([
    fenced(JSON_CALL),
    fenced(`[${JSON_CALL}]`),
    fenced(
      JSON.stringify({ tool_calls: [{ function: { arguments: { cmd: "echo hello big world" }, name: LS.name } }] }),
    ),
    `${fenced(JSON_CALL)}\n\n${fenced(JSON_CALL)}\n`,
    `~~~\n${QWEN}`,
  ])("as a whole reply, %j is asked for again, and is never streamed", async (text) => {
    const reply = await ask("chat", {}, [inPieces("content", text, 1), { calls: [LS] }]);
    expect([reply.text, reply.calls.length, reply.sent.length]).toEqual(["", 1, 2]);
    expect(reply.writes.join("")).not.toContain("output_text.delta");
  });

  test.each([
    '{"city":"Oslo","weather":"Rain"}',
    '{"weather":"Rain","city":"Oslo"}',
    "{'weather': 'Rain', 'city': 'Oslo'}",
    '{"topic":"weather","city":"Oslo"}',
    '{"name":"weather","parameters":["city"]}',
    '{"weather":{"city":"Oslo","degrees":3}}',
    '{"name":"weather","city":"Oslo","stars":3}',
    '[{"city":"Oslo","weather":"Rain"},{"city":"Rome","weather":"Sun"}]',
    '{"name":"weather","parameters":{"type":"object","properties":{"city":{}}}}',
  ])("the answer %s is no call, bare, fenced or after words", async (json) => {
    const parameters = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
    const tools = [{ type: "function", name: "weather", parameters }];
    for (const text of [json, fenced(json), `The result is this.\n${json}`]) {
      const reply = await ask("chat", { tools }, [{ text }]);
      expect([reply.text, reply.sent.length]).toEqual([text, 1]);
    }
  });

  test.each([
    `I will list it. ${QWEN} Then I will see.`,
    'Running exec_command({"cmd":"ls"})',
    '{"cmd":"ls"}',
    "{'cmd': 'ls'}",
  ])("%j is asked for again", async (text) => {
    expect((await ask("chat", {}, [{ text }, { calls: [LS] }])).calls).toHaveLength(1);
  });

  test.each([
    "I used exec_command with cmd set to ls.",
    `Like this:\n\n\`\`\`xml\n${QWEN}\n\`\`\``,
    `Like this:\n\n    ${JSON_CALL}`,
    `Call \`${JSON_CALL}\``,
    `It said:\n> ${JSON_CALL}`,
    'I ran exec_command({"cmd":"ls"}) and found three files.',
    "| Tool | Takes |\n|---|---|\n| exec_command | cmd: a command |",
    "- exec_command\n  - cmd: the command",
    `${fenced(JSON_CALL)}\nThat is the format.`,
    '```python\ndef run():\n  return exec_command("ls")\n```',
    "[1] exec_command runs a command [2]",
    "</tool_call>\nexec_command: done",
    "exec_command(cmd: string)",
    "exec_command (cmd: what to run)",
    "See [exec_command](docs/tools.md)",
    "<b>exec_command</b> runs commands, if a < b and {x} or [y]",
    "Models write <tool_call> before a name such as exec_command",
  ])("%j is left alone", async (text) => {
    const reply = await ask("chat", {}, [{ text }]);
    expect([reply.text, reply.sent.length]).toEqual([text, 1]);
  });

  test.each([{ tool_choice: "none" }, { text: { format: { type: "json_object" } } }])(
    "is not with %j",
    async (more) => {
      expect((await ask("chat", more, [{ text: JSON_CALL }])).sent).toHaveLength(1);
    },
  );

  test.each([
    ["says so", { text: "That was only a quotation." }, 2],
    ["says nothing", {}, 2],
    ["is refused", httpError(400, "No."), 2],
    ["writes it again", { text: QUOTATION }, 3],
  ])("stands as the answer if the model then %s", async (_, second, requests) => {
    let count = 0;
    const reply = await ask("chat", {}, () => (count++ ? second : { text: QUOTATION }));
    expect([messagesOf(reply), reply.result.status, count]).toEqual([[QUOTATION], "completed", requests]);
  });

  test("is never streamed when the call is made too", async () => {
    const call = { index: 0, id: "c", function: { name: LS.name, arguments: '{"cmd":"ls"}' } };
    const chunks = [...`Checking.${QWEN}`].map((content) => delta({ content }));
    const reply = await ask("chat", {}, [events(...chunks, delta({ tool_calls: [call] }, "tool_calls"), "[DONE]")]);
    expect([reply.text, reply.calls.length]).toEqual(["Checking.", 1]);
    expect(reply.writes.join("")).not.toContain("<");
  });

  test.each(TRANSLATED)("leaves a thread that %s accepts", async (wire) => {
    const first = await ask(wire, {}, [
      { reasoning: "Hm.", text: `Listing.\n${QWEN}` },
      { reasoning: "Oh.", calls: [LS] },
    ]);
    const input = [userMessage("Go."), ...first.items, functionOutput(first.calls[0].call_id, "a.txt")];
    const next = await ask(wire, { input });
    expect([next.text, next.raw.includes("Continue.")]).toEqual(["Done.", true]);
  });
});

describe("an empty reply", () => {
  const input = [userMessage("Go."), functionCall("c1", LS.name, LS.arguments), functionOutput("c1", "a.txt")];

  test.each([{}, { alternate_roles: true }, { assistant_after_tool: true }])(
    "is never asked for with the same bytes, with %j",
    async (settings) => {
      const { sent, code } = await ask("chat", { input }, () => ({}), { settings });
      expect([new Set(sent.map(({ raw }) => raw)).size, code]).toEqual([3, "empty_reply"]);
    },
  );

  test("gives way to its reasoning in the end, unless that holds a call", async () => {
    expect((await ask("chat", {}, () => ({ reasoning: "One file." }))).text).toBe("One file.");
    expect((await ask("chat", {}, () => ({ reasoning: QWEN }))).code).toBe("empty_reply");
  });
});

describe("loops", () => {
  const linesAfter = async (commands, outputOf = () => "same") => {
    const steps = [...commands].flatMap((cmd, at) => [
      functionCall(`c${at}`, LS.name, { cmd }),
      functionOutput(`c${at}`, `Chunk ID: a${at}\nWall time: 0.${at} seconds\nOutput:\n${outputOf(at)}`),
    ]);
    const { body } = await ask("chat", { input: [userMessage("Go."), ...steps] });
    const results = body.messages.filter(({ role }) => role === "tool");
    return results.flatMap(({ content }, at) => (content.includes("You have repeated") ? [at] : []));
  };

  test("of calls with the same results are pointed out", async () => {
    expect(await linesAfter("aaaab")).toEqual([2, 3]);
    expect(await linesAfter("ababab")).toEqual([5]);
    expect(await linesAfter("aaaa", (at) => `${at}%`)).toEqual([]);
  });

  test.each([
    [3, 3],
    [4, 1],
  ])("of %i identical calls in one reply run %i", async (made, run) => {
    const { calls } = await ask("chat", {}, [{ calls: Array(made).fill(LS) }]);
    expect([calls.length, calls.filter(({ name }) => name === LS.name).length]).toEqual([made, run]);
  });

  test.each(["Let me open that file. ", "Wait.\n\nI should check it again.\n\n", "让我打开这个文件。"])(
    "of %j are cut, in text and in reasoning",
    async (sentence) => {
      const endless = sentence.repeat(4000);
      const inText = await ask("chat", {}, () => ({ text: endless }));
      const marked = `${sentence.trim()}\n\n[Dragoman cut this message here, because it kept repeating itself.]`;
      expect([inText.text, inText.result.status]).toEqual([marked, "completed"]);
      const inReasoning = await ask("chat", {}, [
        { reasoning: sentence.repeat(600), text: "Late." },
        { text: "Done." },
      ]);
      expect(inReasoning.text).toBe("Done.");
    },
  );

  test.each([
    "Let me check the file again\n",
    "let me look ",
    "the ",
    "!",
    "0",
    "好",
    "🙂",
    "<|im_end|>",
    "Wait, ",
    "I will run `ls | wc` again\n",
  ])("of %j, with no full stop, are cut however the text arrives", async (round) => {
    const input = [userMessage(`${round}and so on, `.repeat(9000))].slice(round.length > 8 ? 1 : 0);
    const endless = `Here goes\n\n${round.repeat(Math.min(10_000, Math.ceil(36_000 / round.length)))}`;
    for (const size of [333, 100_000]) {
      const fields = { input: [...input, userMessage("Go.")] };
      const { text } = await ask("chat", fields, () => inPieces("content", endless, size));
      expect(text.split("\n\n[Dragoman cut")[0]).toBe(`Here goes\n\n${round.trim()}`);
      expect((await ask("chat", fields, () => inPieces("reasoning_content", endless, size))).code).toBe(
        "endless_reply",
      );
    }
  });

  test("of white space are asked for again, and show nothing", async () => {
    const reply = await ask("chat", {}, [{ text: `${"\n".repeat(10_000)}Late.` }, { text: "Done." }]);
    expect(messagesOf(reply)).toEqual(["Done."]);
  });

  test("of log lines are left whole, up to as many as the thread has", async () => {
    const line = "Connection refused by remote host.\n";
    const answerTo = async (held, quoted) => {
      const input = [userMessage("Go."), functionCall("c1", LS.name, {}), functionOutput("c1", line.repeat(held))];
      return (await ask("chat", { input }, () => ({ text: `${line.repeat(quoted)}The port is closed.` }))).text;
    };
    expect(await answerTo(0, 400)).toBe(`${line.repeat(400)}The port is closed.`);
    expect(await answerTo(3000, 3000)).toBe(`${line.repeat(3000)}The port is closed.`);
    expect(await answerTo(3000, 4000)).toContain("Dragoman cut this message");
  });

  test.each([
    ["a table", "| It is the same. | 0 |\n".repeat(2000)],
    ["a table of code", "| `a` | `b` |\n".repeat(3000)],
    ["data", "0,0,0,0\n".repeat(6000)],
    ["a list of values", `[${"null, 0, ".repeat(5000)}0]`],
    ["long rules", `${"=".repeat(3000)}\nTitle\n${"-".repeat(3000)}`],
    ["a word that was asked for many times", "ha ".repeat(5000)],
    ["padding in a fence", `\`\`\`\n${"A".repeat(40_000)}\n\`\`\``],
    ["a fence", `\`\`\`\n${"This is a test line.\n".repeat(2000)}\`\`\``],
    ["a numbered list", Array.from({ length: 600 }, (_, at) => `${at}. The test has passed.\n`).join("")],
  ])("are not seen in %s", async (_, text) => {
    expect((await ask("chat", {}, [{ text }])).text).toBe(text);
  });
});

describe("a step that is announced and not taken", () => {
  test.each([
    "Let me check the file.",
    "The test fails on line 4. Now I'll fix mean.js.",
    "Good, let me quickly run the tests...",
    "I will now open package.json",
    "Here is the double.js module:",
  ])("%j is followed up", async (text) => {
    const reply = await ask("chat", {}, [{ text }, { calls: [LS] }]);
    expect([reply.text, callsIn(reply)]).toEqual([text, [[LS.name, LS.arguments]]]);
  });

  test("keeps a long answer from being hidden by a remark", async () => {
    const text = `${"The parser drops the last field of each row, because it splits too early. ".repeat(5)}Next I'll fix it.`;
    expect(messagesOf(await ask("chat", {}, [{ text }, { text: "I am done." }]))).toEqual([text]);
  });

  test("stands if the model was done", async () => {
    const reply = await ask("chat", {}, [{ text: "Let me check." }, { text: "NONE" }]);
    expect(messagesOf(reply)).toEqual(["Let me check."]);
  });

  test.each([
    "Done. Let me know what else to fix.",
    "Let me check the file. It has three lines.",
    "If you agree, I will now run the migration.",
    "Next I'll run the migration, once the backup is done.",
    "Shall I go on? Or let me run the tests?",
    "1. Read the parser.\n2. Next I'll update the tests.\n- Then I will add docs.",
    'The comment says "Let me check this."',
    "Here is the fix:\n\n```js\nf();\n```",
    "Here is the label that you asked for:",
    "Total:",
  ])("%j is left alone", async (text) => {
    expect((await ask("chat", {}, [{ text }])).sent).toHaveLength(1);
  });
});
