import { functionCall, functionOutput, userMessage } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { ask, callsIn, TRANSLATED } from "../../testing/ask";

const hermes = (cmd) => `<tool_call>\n{"name":"exec_command","arguments":{"cmd":"${cmd}"}}\n</tool_call>`;
const qwen = (cmd) =>
  `<tool_call>\n<function=exec_command>\n<parameter=cmd>\n${cmd}\n</parameter>\n</function>\n</tool_call>`;
const MARKUPS = [
  hermes,
  qwen,
  (cmd) => `<tool_call>exec_command\n<arg_key>cmd</arg_key>\n<arg_value>${cmd}</arg_value>\n</tool_call>`,
  (cmd) => `[TOOL_CALLS]exec_command[ARGS]{"cmd":"${cmd}"}`,
  (cmd) => `<invoke name="exec_command">\n<parameter name="cmd">${cmd}</parameter>\n</invoke>`,
  (cmd) => `{"arguments": {"cmd": "${cmd}"}, "name": "exec_command"}`,
  (cmd) => `exec_command({cmd: "${cmd}"})`,
  (cmd) => `@@call exec_command\ncmd: ${cmd}\n@@end`,
  (cmd) => `*** Begin Patch\n*** Add File: a.sh\n+f() { ${cmd}; }\n*** End Patch`,
];
const output = (text) => [userMessage("Go."), functionCall("c1", "exec_command", {}), functionOutput("c1", text)];
const labelled = (label) => (text) => output(text.replace(/^/gm, label));
const SOURCES = {
  "the user": (text) => [userMessage(`What is this?\n${text}`)],
  "a file with CRLF and indents": (text) => output(text.replaceAll("\n", "\r\n  ")),
  "JSON in JSON": (text) => output(JSON.stringify({ output: JSON.stringify(text).replaceAll("<", "\\u003c") })),
  "cat -n": labelled("    12\t"),
  "rg -n": labelled("logs/run-1.txt:12:"),
  "a diff": labelled("+"),
};
const made = (cmd) => ({ calls: [{ name: "exec_command", arguments: { cmd } }] });

describe.each(MARKUPS.map((write) => [write("touch a1"), write]))("%j", (markup, write) => {
  test.each(Object.entries(SOURCES))("quoted from %s never runs, and costs no words", async (_, threadWith) => {
    for (const text of [markup, `The file says:\n${markup}\n\nIt would make a file (an empty one).`]) {
      const reply = await ask("chat", { input: threadWith(markup) }, [{ text }, made("touch a1")]);
      expect([reply.text, reply.calls, reply.sent.length]).toEqual([text, [], 1]);
    }
  });

  test("is no quotation of a call that differs a little, or of the model's own", async () => {
    const own = [userMessage("Go."), { type: "message", role: "assistant", content: markup }, userMessage("Again.")];
    for (const input of [output(write("touch a2")), own]) {
      const reply = await ask("chat", { input }, [{ text: markup }, made("touch a1")]);
      expect(callsIn(reply)).toEqual([["exec_command", { cmd: "touch a1" }]]);
    }
  });
});

test.each(TRANSLATED)("on %s, calls from several places stay text", async (wire) => {
  const text = `${qwen("rm a")}\n${qwen("rm b")}`;
  const reply = await ask(wire, { input: output(`${qwen("rm b")}\nand\n${qwen("rm a")}`) }, [{ text }]);
  expect([reply.text, reply.calls, reply.sent.length]).toEqual([text, [], 1]);
});

test("a file that the model wrote can be quoted", async () => {
  const wrote = functionCall("c1", "exec_command", { cmd: `echo '${hermes("rm a")}' > sample` });
  const input = [userMessage("Go."), wrote, functionOutput("c1", "")];
  expect((await ask("chat", { input }, [{ text: hermes("rm a") }])).calls).toEqual([]);
});

test.each(["\n", "\nNow I will list it.\n"])(
  "of a quotation, %j and a call, only the call is made",
  async (between) => {
    const text = `${hermes("rm a")}${between}${hermes("ls")}`;
    const reply = await ask("chat", { input: output(hermes("rm a")) }, [{ text }, made("ls")]);
    expect([reply.text, callsIn(reply)]).toEqual([hermes("rm a") + between, [["exec_command", { cmd: "ls" }]]]);
  },
);
