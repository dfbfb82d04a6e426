import { classifyHttpError } from "@dragoman/core/internal";
import { addFilePatch } from "@dragoman/fixtures";
import fc from "fast-check";
import { expect, test } from "vitest";
import { redactJson } from "./redact-json";
import { redactReply } from "./redact-reply";
import { TextRedactor } from "./redact-text";

const redactor = () => new TextRedactor(0);

test.each([
  "10.42.117.203",
  "415 555 012",
  "A123-B456-C789",
  "a12_b34_c56",
  "/var/account/billing/credit.json",
  "\\\\account\\\\billing",
  "let the user delete all text if you can",
  "p@$$w0rd!#9",
  "&^%$#@!",
  "пароль 密码 🔑",
])("%s goes, although each of its parts is harmless", (secret) => {
  expect(redactor().code(`{"cmd":"read ${secret}\\n"}`)).toMatch(/^\{"cmd":"x(?: \\\\x\\\\x)?\\n"\}$/);
});

test("a patch keeps its markers and the kind of each line", () => {
  const patch = addFilePatch("src/user.ts", "// do not delete this file\nTOKEN=a12_b34_c56\nconst a = { path: 1 };");
  expect(redactor().code(patch).trim().split("\n")).toEqual([
    "*** Begin Patch",
    "*** Add File: x",
    "+// x",
    "+x=x",
    "+x = { x: x };",
    "*** End Patch",
  ]);
});

test("a script keeps its grammar and its calls", () => {
  const script = 'const out = await tools.exec_command({ cmd: "cat a.txt", tty: true }); // read it\ntext(out.output);';
  expect(redactor().code(script)).toBe('const x = await tools.exec_command({ cmd: "x", tty: true }); // x\ntext(x);');
});

test.each([
  '<｜DSML｜invoke name="exec_command"><｜DSML｜parameter name="cmd" string="true">x</｜DSML｜parameter></｜DSML｜invoke>',
  "<tool_call>exec_command<arg_key>cmd</arg_key><arg_value>x</arg_value></tool_call>",
  "<function=exec_command>\n<parameter=cmd>\nx\n</parameter>\n</function>",
  '<|tool_call_begin|>functions.exec_command:1<|tool_call_argument_begin|>{"cmd":"x"}<|tool_call_end|>',
  '[TOOL_CALLS]exec_command[CALL_ID]x[ARGS]{"cmd":"x"}',
  "*** Update File: x\n@@ -1,1 +1,1 @@\n-x\n+x",
])("the grammar of %j stays whole", (text) => {
  expect(redactor().code(text)).toBe(text);
});

test("an address in a name gets a stand-in that holds", () => {
  const { names } = redactor();
  expect(names.name("host_-10.42.117.203")).not.toMatch(/42|117/);
  expect(names.name("a.10.42.117.203")).toContain(names.name("10.42.117.203"));
});

test.each([
  ["deepseek/deepseek-chat", true],
  ["ollama/qwen3-coder:30b", true],
  ["anthropic/claude-sonnet-4-5-20250929", true],
  ["acme/gpt-4o:acme", false],
  ["a12-b34-c56", false],
])("the model %s is public: %s", (model, isKept) => {
  expect(redactor().names.model(model) === model).toBe(isKept);
});

test.each([
  ["Account 99887766: prompt is too long for you", "…prompt is too long…"],
  ["messages.3: you must not send this", "messages.3…"],
  [`${"Dear Ann, ".repeat(30)}we are at capacity`, "…at capacity"],
  ["ann7Overloadedsecret", "…Overloaded…"],
  ["用户张三的余额不足", "…余额不足"],
  ["Input of Ann exceeds the limit of 4417 tokens", "Input…exceeds the limit of 1111 tokens"],
])("of the error %j, what Dragoman reads stays", (said, kept) => {
  const codeOf = (text) => classifyHttpError(500, text, new Map(), 0).code;
  expect(redactor().error(said)).toBe(kept);
  expect(codeOf(kept)).toBe(codeOf(said));
});

const COMMON = "the user will not delete all your account data before you read this file please move it to new".split(
  " ",
);
const word = fc.oneof(
  fc.constantFrom(...COMMON),
  fc.stringMatching(/^[a-z]\d{2}$/),
  fc.stringMatching(/^[2-9]\d{2}$/),
  fc.stringMatching(/^[а-я一-龥]{2}$/),
);
const secret = fc.tuple(fc.array(word, { minLength: 7, maxLength: 7 }), fc.constantFrom(" ", "_", "-", ", ", "\n"));

/** Each puts a text somewhere in a request or a reply. */
const PLACES = [
  (text) => ["request", { input: [{ type: "custom_tool_call", input: addFilePatch("a", `# ${text}`) }] }],
  (text) => ["request", { input: [{ arguments: JSON.stringify({ patch: addFilePatch(text, text) }) }] }],
  (text) => ["request", { input: [{ arguments: JSON.stringify({ cmd: `TOKEN=${text} make` }) }] }],
  (text) => ["request", { input: [{ input: `// ${text}\ntext("${text}")` }] }],
  (text) => ["request", { input: [{ name: text, call_id: text, id: text, type: text }], model: text, [text]: text }],
  (text) => ["request", { tools: [{ description: text, parameters: { properties: { [text]: { enum: [text] } } } }] }],
  (text) => ["reply", { args: { [text]: [text] }, content: `<think>${text}</think>` }],
  (text) => ["reply", { finish_reason: text }],
  (text) => ["error", { error: { message: `Rate limit reached: ${text}`, code: text, param: text } }],
  (text) => ["error", { error: { [text]: 1 } }],
];

test("two secrets of one shape give the same report, so neither is in it", () => {
  const sameShape = (each) => each.replace(/\d/g, "7").replace(/\p{L}/gu, "j");
  // Stand-ins show which words of a name are equal, and nothing else.
  const redact = (place, text) => {
    const [context, value] = place(text);
    return JSON.stringify(redactJson(value, redactor(), context)).replace(/\bq\w+|(?<=_)q\w+/g, "NAME");
  };
  fc.assert(
    fc.property(secret, fc.constantFrom(...PLACES), ([words, separator], place) => {
      const [one, other] = [words, words.map(sameShape)].map((each) => redact(place, each.join(separator)));
      expect(one).toBe(other);
    }),
    { seed: 17, numRuns: 1500 },
  );
});

test("token ids are not kept as if they were counts", () => {
  const reply = JSON.stringify({ tokens: [4821, 77], usage: { total_tokens: 2 } });
  expect(redactReply(reply, false, new TextRedactor(0))).toEqual(['{"tokens":[1,1],"usage":{"total_tokens":2}}']);
});

test("a hunk's header stays whole before the name that follows it", () => {
  expect(new TextRedactor(0).code("@@ -120,4 +120,5 @@ class Ann\n+a")).toBe("@@ -1,1 +1,1 @@ x\n+x");
});
