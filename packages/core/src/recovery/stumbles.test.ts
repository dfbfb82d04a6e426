import { functionCall, functionOutput, userMessage } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { ask, callsIn, events, httpError, TRANSLATED } from "../testing/ask";

const LS = { name: "exec_command", arguments: { cmd: "ls" } };
const JSON_CALL = JSON.stringify(LS);
const QWEN = "<tool_call>\n<function=exec_command>\n<parameter=cmd>\nls\n</parameter>\n</function>\n</tool_call>";
const QUOTATION = `The log ends with:\n\n${QWEN}`;
const delta = (fields, finish_reason) => ({ choices: [{ delta: fields, finish_reason }] });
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

  test.each([`I will list it. ${QWEN} Then I will see.`, 'Running exec_command({"cmd":"ls"})', '{"cmd":"ls"}'])(
    "%j is asked for again",
    async (text) => {
      expect((await ask("chat", {}, [{ text }, { calls: [LS] }])).calls).toHaveLength(1);
    },
  );

  test.each([
    "I used exec_command with cmd set to ls.",
    `Like this:\n\n\`\`\`xml\n${QWEN}\n\`\`\``,
    `Like this:\n\n    ${JSON_CALL}`,
    `Call \`${JSON_CALL}\``,
    `It said:\n> ${JSON_CALL}`,
    'I ran exec_command({"cmd":"ls"}) and found three files.',
    "| Tool | Takes |\n|---|---|\n| exec_command | cmd: a command |",
    "- exec_command\n  - cmd: the command",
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
    ["data", "0,0,0,0\n".repeat(6000)],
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
