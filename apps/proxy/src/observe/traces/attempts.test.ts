import { dragomanConfig, FAKE_KEY_ENV, faults, startFakeProvider } from "@dragoman/fixtures";
import { parse } from "smol-toml";
import { expect, onTestFinished, test } from "vitest";
import { call, post } from "../../testing/post";
import { startWith } from "../../testing/start-with";
import { restoreEntry } from "../reports/restore-entry";
import { configLines } from "./config-lines";
import { Recorder } from "./recorder";
import { requestNotes } from "./trace";

const OK = { text: "Hi." };
const REFUSED = faults.httpError(400, "No.");
const command = (script) => JSON.stringify([process.execPath, "-e", script]);

async function runTurn(script, { more = "", model = "fake-chat/scripted" } = {}) {
  const provider = await startFakeProvider(script);
  onTestFinished(provider.close);
  const config = `${dragomanConfig(provider)}\n${more.replaceAll("URL", provider.baseUrl("chat"))}`;
  const { url } = await startWith(config, FAKE_KEY_ENV);
  const get = async (path) => (await call(`${url}/api/${path}`)).raw;
  await post(url, { model, instructions: "Be brief." });
  const [trace] = JSON.parse(await get("traces")).traces;
  const lines = trace.attempts.map((attempt) => configLines(attempt, trace));
  return { trace, lines, provider, get, report: await get(`traces/${trace.id}/report`) };
}

test("config lines are given for the form that the host took, and make it the first", async () => {
  const script = (_view, { body }) => (body.messages[0].role === "system" ? REFUSED : OK);
  const more = '[providers.host]\nbase_url = "URL"\nenv_key = "KEY"\n'.replace("KEY", Object.keys(FAKE_KEY_ENV)[0]);
  const model = 'host/v1.5/"odd"';
  const { trace, lines, provider } = await runTurn(script, { more, model });
  const [first, ...later] = trace.attempts;
  expect(later.length).toBeGreaterThan(1);
  expect(first).toMatchObject({ settings: {}, status: 400, failure: { code: "provider_refused_request" } });
  for (const { remedy, notes } of later)
    expect([remedy, trace.notes[notes[0]].topic]).toEqual(["plainer form", "settings"]);
  expect(lines.slice(0, -1).filter(Boolean)).toEqual([]);
  expect(parse(lines.at(-1)).providers.host.models['v1.5/"odd"']).toEqual(later.at(-1).settings);

  const again = await runTurn(script, { more: more + lines.at(-1), model });
  expect(again.provider.requests.map(({ body }) => body)).toEqual([provider.requests.at(-1).body]);
  expect(again.lines).toEqual([undefined]);
});

test("a turn that is refused in every form has no config lines, and its copy has the forms", async () => {
  const { trace, lines, report } = await runTurn(() => REFUSED);
  expect(lines.filter(Boolean)).toEqual([]);
  const copy = (await restoreEntry(trace.id, report, "report")).trace;
  const formsOf = ({ attempts }) => attempts.map(({ remedy, notes }) => [remedy, notes.length]);
  expect(formsOf(trace)[1]).toEqual(["plainer form", 1]);
  expect(formsOf(copy)).toEqual(formsOf(trace));
});

test("what a title needed is not recommended for the model", async () => {
  const { trace, lines } = await runTurn([REFUSED, OK]);
  expect(lines[1]).toContain("[providers.fake-chat.models.scripted]");
  expect(configLines(trace.attempts[1], { ...trace, role: "title" })).toBeUndefined();
});

test("a cap that only a low balance asked for is not recommended, in that turn or the next", async () => {
  const { trace, lines } = await runTurn([faults.httpError(402, "You can only afford 8000."), OK]);
  const [refused, taken] = trace.attempts;
  expect([taken.settings.max_output_tokens, ...lines]).toEqual([6000, undefined, undefined]);
  const recalled = { ...taken, remedy: undefined };
  expect(configLines(recalled, { ...trace, attempts: [recalled] })).toBeUndefined();
  const byHost = { ...refused, failure: { code: "provider_refused_request" } };
  expect(configLines(taken, { ...trace, attempts: [byHost, taken] })).toContain("max_output_tokens = 6000");
});

const BROKEN = `[providers.keyed]\nbase_url = "URL"\nkey_command = ${command("process.exit(1)")}\nmodels.m = {}
[routes.both]\nmodels = ["keyed/m", "fake-chat/scripted"]`;

test("an attempt that was never sent is in the trace, and in no report", async () => {
  const script = [faults.httpError(429, "Wait, Ann.", { "retry-after": "0" }), OK];
  const { trace, report } = await runTurn(script, { more: BROKEN, model: "both" });
  expect(trace.attempts).toMatchObject([
    { provider: "keyed", isSent: false, failure: { message: expect.stringContaining("key_command") } },
    { provider: "fake-chat", isSent: true, remedy: "next model", status: 429 },
    { provider: "fake-chat", isSent: true, remedy: "wait", status: 200 },
  ]);
  expect(JSON.parse(report).turn.attempts.map(Object.keys)).toEqual([
    ["provider", "model", "wire", "atMs", "status", "failure"],
    ["provider", "model", "wire", "atMs", "status", "usage"],
  ]);
  expect(report).not.toContain("Ann");

  const alone = await runTurn([], { more: BROKEN, model: "keyed/m" });
  expect(alone.trace.attempts).toHaveLength(1);
  expect(JSON.parse(await alone.get("usage")).model).toMatchObject([{ name: "keyed/m", failures: 1 }]);
});

test("the refusal of a key that was renewed is in the trace, and not in the report", async () => {
  const print = command(`console.log(${JSON.stringify(Object.values(FAKE_KEY_ENV)[0])})`);
  const more = `[providers.keyed]\nbase_url = "URL"\nkey_command = ${print}\nmodels.m = {}`;
  const { trace, report } = await runTurn([faults.httpError(401, "Lapsed."), OK], { more, model: "keyed/m" });
  expect(trace.attempts).toMatchObject([{ failure: { code: "bad_key" } }, { remedy: "new key" }]);
  expect(JSON.parse(report).turn.attempts).toMatchObject([{ status: 200 }]);
});

test("a note belongs to the request until an attempt starts, and a continuation has a record of its own", () => {
  const recorder = new Recorder("id", undefined, undefined);
  const model = { provider: "p", model: "m", wire: "anthropic" };
  const note = () => recorder.note({ kind: "downgrade", topic: "tools", message: "Changed." });
  note();
  recorder.startAttempt({ model, settings: { images: false } });
  for (const _request of [1, 2]) {
    recorder.send(model, "/messages", Buffer.alloc(0));
    note();
  }
  expect(requestNotes(recorder.trace)).toEqual([0]);
  expect(recorder.trace.attempts).toMatchObject([
    { notes: [1] },
    { notes: [2], remedy: "continuation", settings: { images: false } },
  ]);
});
