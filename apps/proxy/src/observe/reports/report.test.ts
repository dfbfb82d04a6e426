import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  addFilePatch,
  agentMessage,
  assistantMessage,
  customCall,
  customOutput,
  developerMessage,
  fakeModel,
  fakeWires,
  faults,
  functionCall,
  functionOutput,
  functionTool,
  inputImage,
  loadCaptures,
  namespaceTool,
  REPORTS_FOLDER,
  reasoningItem,
  shellModeTools,
  sseFrame,
  userMessage,
  WIRE_NAMES,
} from "@dragoman/fixtures";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { call, post } from "../../testing/post";
import { startProxied } from "../../testing/stack";
import { parseReport } from "./parse-report";
import { matchesExpectation, replay } from "./replay";

async function reporter(context, wire) {
  const { url, provider } = await startProxied(context, { wire });
  return async (script, fields, headers) => {
    provider.play(script);
    const live = await post(url, { model: fakeModel(wire), tools: shellModeTools(), ...fields }, headers);
    const { id } = JSON.parse((await call(`${url}/api/traces`)).raw).traces.at(-1);
    const { raw } = await call(`${url}/api/traces/${id}/report`);
    return { live, raw, report: parseReport(raw, "report") };
  };
}

const once = { "x-should-retry": "false" };
const long = namespaceTool("mcp__acme", [functionTool(`fetch_${"z".repeat(80)}`, { invoiceNo: { type: "integer" } })]);
const TURNS = {
  "a repaired call": { calls: [{ name: "exec", arguments: { command: ["bash", "-lc", 'grep "naïve\\" ~/work'] } }] },
  "a patch": {
    reasoning: "Plan.",
    text: "Editing.",
    calls: [{ name: "apply_patch", arguments: { patch: addFilePatch("a/b.txt", "Dear Ann") } }],
  },
  "an unknown call": { calls: [{ name: "read_secret_file", arguments: { path: "/home/ann" } }] },
  "an aliased call": ({ tools }) => ({ calls: [{ name: tools.at(-1).name, arguments: { invoiceNo: "12345678" } }] }),
  "a leaked call": {
    text: '<think>Hm.</think>\n<tool_call>{"name":"exec_command","arguments":{"cmd":"whoami"}}</tool_call>',
  },
  "an empty reply": {},
  "a cut stream": faults.cutSocket({ text: "A long enough opening." }),
  "an overflow": faults.httpError(400, "Account 99887766: prompt is too long"),
  "a refusal": faults.httpError(400, "messages.1: unexpected `tool_use_id` toolu_01AbCdEf"),
};

describe.each(WIRE_NAMES)("%s", (wire) => {
  test.for(Object.entries(TURNS))("a report of %s replays as it happened", async ([, answer], context) => {
    const script = (view) => (typeof answer === "function" ? answer(view) : answer);
    const { live, report } = await (await reporter(context, wire))(script, { tools: [...shellModeTools(), long] });
    const replayed = await replay(report);
    const kinds = (items) => items.map((item) => (/rejected_call$/.test(item) ? item : item.split(" ")[0]));
    expect(report.original).toEqual({ outcome: replayed.outcome, code: replayed.code });
    expect(kinds(replayed.items)).toEqual(kinds((live.items ?? []).map(({ type, name }) => `${type} ${name}`)));
    expect(matchesExpectation(replayed, report)).toBe(true);
  });

  test("secrets planted everywhere are nowhere in the file", async (context) => {
    const reportOf = await reporter(context, wire);
    const secret = fc.oneof(
      fc.stringMatching(/^[A-Za-z0-9]{12,30}$/),
      fc.stringMatching(/^[1-9]\d{11}$/),
      fc.stringMatching(/^[а-я一-龥]{6}$/),
    );
    await fc.assert(
      fc.asyncProperty(secret, fc.nat(2), async (s, ending) => {
        const [ascii, number] = [encodeURIComponent(s).replaceAll("%", ""), Number(s) || 987_654_321];
        const data = { [s]: s, index: number, type: s, nested: [{ name: `/home/${s}/x`, text: `"${s}"\n` }] };
        const schema = {
          [s]: { type: "string", description: s, enum: [s], default: data, pattern: s, maximum: number },
          type: { const: s },
        };
        const envelope = `dragoman.v1:${JSON.stringify({ issuer: { provider: s, model: s }, state: data })}`;
        const fields = {
          model: `fake-${wire}/${ascii}`,
          instructions: s,
          prompt_cache_key: s,
          client_metadata: data,
          [s]: data,
          tools: [...shellModeTools(), namespaceTool(ascii, [functionTool(ascii, schema, [s])])],
          input: [
            developerMessage(`${s} is no longer available:\n- ${s}.${s}\n${s}`),
            userMessage(
              `<environment_context><shell>${s}</shell>\n### \`${ascii}\``,
              inputImage(`https://${ascii}.example/${ascii}`),
              inputImage(`data:image/png;base64,${ascii.slice(0, 12)}`),
            ),
            reasoningItem(s, envelope),
            reasoningItem(s, `${s}${s}`),
            { ...assistantMessage(s), id: `msg_${ascii}` },
            functionCall(ascii, ascii, data, ascii),
            customCall("c", "apply_patch", addFilePatch(s, s)),
            functionOutput(ascii, s),
            customOutput("c", s),
            { ...agentMessage(s, s), author: s },
          ],
        };
        const frames = fakeWires[wire].frames({
          reasoning: s,
          text: `<think>${s}</think>${s}`,
          calls: [{ id: ascii, name: ascii, arguments: data }],
        });
        const answer = [
          faults.rawFrames([`: ${s}\n\nid: ${s}\nevent: ${s}\ndata: ${s}\n\n`, sseFrame(data), ...frames]),
          faults.httpError(400, { error: { message: `Bad ${s} in /home/${s}`, code: s, param: s, ...data } }, once),
          {
            handle: (response) =>
              void response.writeHead(502, { ...once, "retry-after": ascii }).end(`<html><title>${s}</title>`),
          },
        ][ending];
        const headers = {
          "thread-id": ascii,
          "x-openai-subagent": ascii,
          "x-codex-turn-metadata": JSON.stringify({ path: ascii, request_kind: ascii }),
        };
        const { raw } = await reportOf(() => answer, fields, headers);
        for (const planted of [s, ascii, String(number)]) expect(raw).not.toContain(planted.slice(0, 7));
      }),
      { numRuns: 15 },
    );
  });
});

test("real requests keep their structure", async (context) => {
  const reportOf = await reporter(context, "chat");
  for (const { body, headers } of loadCaptures()) {
    const metadata = { "x-codex-turn-metadata": headers["x-codex-turn-metadata"] };
    let live = {};
    const answer = (view) => {
      live = view;
      return { text: "Done." };
    };
    const { report } = await reportOf(answer, { tools: undefined, ...body, model: fakeModel("chat") }, metadata);
    const shape = ({ tools, steps }) => [
      tools.map(({ name }) => name.length),
      steps.map(({ role, calls, images }) => [role, calls.length, images.length]),
    ];
    expect(shape(fakeWires.chat.read(JSON.parse((await replay(report)).sent[0].body)))).toEqual(shape(live));
  }
});

test.each(readdirSync(REPORTS_FOLDER))(
  "the report %s gives what it expects, with requests that a strict host takes",
  async (name) => {
    const report = parseReport(readFileSync(join(REPORTS_FOLDER, name), "utf8"), name);
    const { outcome, code, items, sent } = await replay(report);
    expect({ outcome, code, items }).toEqual(report.expected);
    for (const { profile, body } of sent) fakeWires[profile.wire].read(JSON.parse(body));
  },
);
