import { sealSummary } from "@dragoman/core/internal";
import { ERRORS } from "@dragoman/core/model";
import {
  addFilePatch,
  codeModeTools,
  fakeModel,
  faults,
  inputImage,
  loadStoredCalls,
  loadUpstreamSamples,
  shellModeTools,
  userMessage,
  WIRE_NAMES,
} from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { call, post } from "../../testing/post";
import { startProxied } from "../../testing/stack";
import { Recorder } from "../traces/recorder";
import { createReport } from "./create-report";
import { parseReport } from "./parse-report";
import { matchesExpectation, replay } from "./replay";

/** Runs one turn through a proxy, and replays its report. */
async function reportOf(context, { wire = "chat", answer = {}, fields, headers, ...options }) {
  const script = typeof answer === "function" ? answer : () => answer;
  const { url } = await startProxied(context, { wire, script, ...options });
  await post(url, { model: fakeModel(wire), tools: shellModeTools(), ...fields }, headers);
  const trace = JSON.parse((await call(`${url}/api/traces`)).raw).traces.at(-1);
  const { raw } = await call(`${url}/api/traces/${trace.id}/report`);
  const report = parseReport(raw, "report");
  const replayed = await replay(report);
  expect([replayed.outcome, replayed.code]).toEqual([trace.outcome, trace.error?.code]);
  expect(matchesExpectation(replayed, report)).toBe(true);
  return { url, trace, raw, report, replayed };
}

/** Reports a turn that is given by its reply, with no network and no waits. */
async function reportReply({ wire, settings, status = 200, body, breaks }) {
  const profiles = [{ provider: "p", model: "m", wire, ...settings }];
  const request = { headers: {}, body: { model: "p/m", input: [userMessage("Go.")], tools: shellModeTools() } };
  const breakage = breaks ? "stream_cut" : undefined;
  const real = await replay({ profiles, request, replies: [{ status, chunks: [body], breakage }] });
  const bodies = { ...request, request: Buffer.from(JSON.stringify(request.body)), profiles: [], exchanges: [] };
  const recorder = new Recorder("0", undefined, bodies);
  for (const { profile } of real.sent) {
    const { attempt, reply } = recorder.send(profile, "", Buffer.alloc(0));
    attempt.status = status;
    reply.add(Buffer.from(body));
    reply.breakage = breakage;
  }
  Object.assign(recorder.trace, { outcome: real.outcome, error: real.code && { code: real.code } });
  return { real, report: await createReport(recorder.trace, bodies) };
}

const once = { "x-should-retry": "false" };
const refuse = (status, body, headers) => faults.httpError(status, body, { ...once, ...headers });
const coded = (status, code) => refuse(status, { error: { code, message: "No, Ann." } });

/** These follow from the redacted replies, so a fix to the code changes what they replay as. */
const FROM_REPLIES = [
  ["model_refused", refuse(400, "The prompt of Ann triggered our content management policy.")],
  ["model_refused", refuse(400, "输入包含敏感内容")],
  ["model_refused", coded(400, "ResponsibleAIPolicyViolation")],
  ["model_refused", { stop: "filter" }],
  ["bad_key", refuse(400, "API key not valid.")],
  ["forbidden", refuse(403, "No.")],
  ["not_found", coded(400, 1211)],
  ["redirected", refuse(308, "Moved.", { location: "http://127.0.0.1:1/ann" })],
  ["out_of_quota", refuse(429, "Your weekly allowance is used up.")],
  ["out_of_quota", refuse(429, "Limit 6000, Requested 9000 per minute")],
  ["out_of_quota", refuse(429, "Slow.", { "x-ratelimit-reset-tokens": "5h" })],
  ["rate_limited", refuse(429, "Slow.")],
  ["context_overflow", refuse(400, "This model's maximum context length is 8192 tokens. You sent 9000 input tokens")],
  ["context_busy", refuse(503, "Context size has been exceeded.")],
  ["overloaded", refuse(502, "We are at capacity.")],
  ["provider_error", refuse(502, "Oops.")],
  ["provider_refused_request", refuse(400, "Unknown parameter: 'parallel_tool_calls'.")],
  ["malformed_call", coded(400, "tool_use_failed")],
  ["off_schema", coded(400, "json_validate_failed")],
  ["stream_cut", faults.cutSocket({ text: "A long enough opening." })],
];

describe.each(WIRE_NAMES)("%s", (wire) => {
  test.for(FROM_REPLIES)("%s follows from the redacted reply (%#)", async ([code, answer], context) => {
    const { trace, report, replayed, raw } = await reportOf(context, { wire, answer });
    expect([replayed.code, report.recorded]).toEqual([code, undefined]);
    expect(replayed.sent.length).toBe(trace.attempts.length);
    expect(raw).not.toMatch(/\bAnn\b/i);
  });
});

test.each(loadUpstreamSamples().map((sample) => [sample.wire, sample.name, sample]))(
  "on %s, the sample %j replays as it did before redaction",
  async (_wire, _name, sample) => {
    const { real, report } = await reportReply(sample);
    const replayed = await replay(report);
    expect([replayed.code, report.recorded]).toEqual([real.code, undefined]);
    expect(replayed.items).toEqual(report.expected.items);
  },
);

const provider = (lines) => `[providers.own]\nbase_url = "http://127.0.0.1:1/v1"\nwire = "chat"\n${lines}`;
const own = { model: "own/m" };
const echo = "the maximum context length of a thread";

test.for([
  ["missing_key", { more: provider('env_key = "NOT_SET"'), fields: own }],
  [
    "key_command_failed",
    { more: provider(`key_command = ${JSON.stringify([process.execPath, "-e", "0"])}`), fields: own },
  ],
  ["unreachable", { more: provider(""), fields: own }],
  ["stalled", { dragoman: { model: { stall_timeout_seconds: 1 } }, answer: faults.holdOpen({ text: "An opening." }) }],
  ["too_many_tools", { dragoman: { model: { max_tools: 1 } } }],
  ["out_of_output", { answer: { reasoning: "Hm.", stop: "length" } }],
  ["unknown_model", { fields: { model: "nobody/m" } }],
  ["stateful_request", { fields: { previous_response_id: "resp_1" } }],
  ["bad_request", { fields: { tools: 7 } }],
  ["foreign_ciphertext", { fields: { input: [{ type: "compaction", encrypted_content: `gAAAA${"b".repeat(60)}` }] } }],
  ["endless_reply", { answer: { reasoning: "Let me look at the file again. ".repeat(600) } }],
  ["empty_reply", { answer: {} }],
  ["provider_refused_request", { answer: refuse(400, `Bad: "${echo}"`), fields: { input: [userMessage(echo)] } }],
  ["context_overflow", { answer: refuse(400, "No."), fields: { input: [userMessage("word ".repeat(200_000))] } }],
])("%s replays, whether or not its cause is in the file", async ([code, options], context) => {
  expect((await reportOf(context, options)).replayed.code).toBe(code);
});

test.each(Object.keys(ERRORS))("%s replays when the proxy fails before any attempt", async (code) => {
  const bodies = { request: Buffer.from("{"), headers: {}, profiles: [], exchanges: [] };
  const { trace } = new Recorder("0", undefined, bodies);
  const report = await createReport({ ...trace, outcome: "failed", error: { code } }, bodies);
  expect((await replay(parseReport(JSON.stringify(report), "report"))).code).toBe(code);
});

test("each model of a route gets its own replies", async (context) => {
  const { report, replayed } = await reportOf(context, {
    dragoman: { wires: ["chat", "anthropic"] },
    more: `[routes.both]\nmodels = ${JSON.stringify([fakeModel("chat"), fakeModel("anthropic")])}`,
    fields: { model: "both" },
    answer: (_view, { wire }) => (wire === "chat" ? refuse(400, "No.") : refuse(402, "Pay.")),
  });
  expect([replayed.code, report.recorded]).toEqual(["out_of_quota", undefined]);
});

const patch = addFilePatch("a.txt", "Dear Ann");
test.for([
  ["shell", { name: "Bash", arguments: { command: "ls -l", timeout: 5000 } }],
  ["shell", { name: "functions.exec_command", arguments: "```json\n{cmd: 'ls',}\n```" }],
  ["shell", { name: "exec_command", arguments: { cmd: ["bash", "-lc", "ls"], yield_time_ms: "500" } }],
  ["shell", { name: "apply_patch", arguments: { input: patch.replace("+Dear", "Dear") } }],
  ["shell", { name: "exec_command", arguments: { cmd: `cd src && apply_patch <<'EOF'\n${patch}\nEOF` } }],
  ["shell", { name: "read_file", arguments: { file_path: "/home/ann/a.txt" } }],
  ["code", { name: "exec_command", arguments: { cmd: "ls" } }],
  ["code", { name: "exec", arguments: { input: "git status --short" } }],
  ["code", { name: "exec", arguments: { input: `const r = await tools.apply_patch(${JSON.stringify(patch)});` } }],
])("in %s mode, the call %j is repaired or rejected as it was", async ([mode, given], context) => {
  const fields = { tools: mode === "code" ? codeModeTools() : shellModeTools() };
  const { trace, replayed } = await reportOf(context, { answer: { calls: [given] }, fields });
  expect(replayed.notes.map(({ kind }) => kind)).toEqual(trace.notes.map(({ kind }) => kind));
});

test.for([
  ["screenshots", Array(13).fill(inputImage(`data:image/png;base64,${"QUJD".repeat(2 ** 18)}`)), /^Images/],
  ["text", ["word ".repeat(2.6 * 2 ** 20)], /^Of each text, only the first 20,000/],
])("a refused request with 13 MB of %s is kept in part, and says so", async ([, content, omission], context) => {
  const input = [userMessage("Look.", ...content)];
  const { url, trace, report } = await reportOf(context, { answer: refuse(403, "No."), fields: { input } });
  expect(report.omissions).toEqual([expect.stringMatching(omission)]);
  const { raw } = await call(`${url}/api/traces/${trace.id}`);
  expect(raw).toContain("Look.");
});

test("a summary that was retold replays as one that can be read", async (context) => {
  const summary = { type: "compaction", encrypted_content: `gAAAA${"b".repeat(60)}`, retold: sealSummary("Dear Ann") };
  const fields = { input: [summary, userMessage("Go.")] };
  const { replayed, raw } = await reportOf(context, { answer: { text: "Done." }, fields });
  expect([replayed.outcome, /Ann/.test(raw)]).toEqual(["completed", false]);
});

describe("a thread with scripts for files", () => {
  const tools = [...codeModeTools(), ...shellModeTools()];
  const path = "/home/ann/secret.txt";
  const edit = { old_string: "Dear Ann", new_string: "Dear Bob" };
  const toolsSent = ({ sent }) => JSON.parse(sent[0].body).tools.map((tool) => tool.function.name);

  describe.each(["chat", "gemini"])("on %s", (wire) => {
    test.for([
      ["edit", { file_path: path, ...edit }],
      ["edit", { file_path: path, ...edit, new_string: edit.old_string }],
      ["MultiEdit", { file_path: path, edits: [edit, { oldText: "Ann", newText: "Bob", replaceAll: true }] }],
      ["str_replace_editor", { command: "create", path, file_text: "Dear Ann\n" }],
      ["read_file", { target_file: path, start_line: 2, end_line: 5 }],
      ["read", { file_path: "/home/ann/secret.png" }],
      ["write", { file_path: path, content: "Dear Ann", owner: "Ann" }],
      ["Grep", { pattern: "Ann", path, output_mode: "files_with_matches" }],
    ])("%s %j is judged as it was", async ([name, args], context) => {
      const answer = { calls: [{ name, arguments: args }] };
      const { trace, replayed, raw } = await reportOf(context, { wire, answer, fields: { tools } });
      expect(replayed.notes.map(({ message }) => message)).toEqual(trace.notes.map(({ message }) => message));
      expect(raw).not.toMatch(/\b(?:ann|bob|dear|secret|home)\b/i);
    });
  });

  test("replays with the model's own calls, and holds none of their text or results", async (context) => {
    const { thread, calls } = loadStoredCalls();
    const input = JSON.parse(JSON.stringify(thread).replaceAll("a.txt", path).replaceAll("twö", "Dear Ann"));
    const { replayed, raw } = await reportOf(context, { answer: { text: "Done." }, fields: { tools, input } });
    const sent = JSON.parse(replayed.sent[0].body).messages.flatMap(({ tool_calls }) => tool_calls ?? []);
    expect(sent.map((each) => each.function.name)).toEqual(calls.map(({ name }) => name));
    expect(raw).not.toMatch(/\b(?:ann|dear|secret|home|txt)\b|=>/i);
  });

  const [, script] = loadStoredCalls().thread;
  const noHost = { type: "custom_tool_call_output", call_id: script.call_id, output: "no code-mode host in /home/ann" };
  test.for([
    ["the script could not start", { fields: { tools, input: [userMessage("Go."), script, noHost] } }],
    ["Codex is on Windows", { headers: { "user-agent": "codex_exec/0.144.6 (Windows 10.0.19045; x86_64) ann" } }],
    [
      "the folder is a Windows one",
      { fields: { tools, input: [userMessage("<environment_context><cwd>D:\\ann</cwd>")] } },
    ],
    ["the model is set to them", { dragoman: { model: { edit_tools: "patch" } } }],
  ])("replays with patches if %s", async ([, options], context) => {
    const { replayed, raw } = await reportOf(context, { answer: { text: "Done." }, fields: { tools }, ...options });
    expect(toolsSent(replayed)).toContain("apply_patch");
    expect(raw).not.toMatch(/\bann\b/);
  });

  test("a report from before edit_tools replays with the tools that its model had", async (context) => {
    const { report, replayed } = await reportOf(context, { answer: { text: "Done." }, fields: { tools } });
    expect(toolsSent(replayed)).toContain("edit");
    delete report.profiles[0].edit_tools;
    expect(toolsSent(await replay(report))).toEqual(expect.arrayContaining(["exec", "apply_patch"]));
  });
});
