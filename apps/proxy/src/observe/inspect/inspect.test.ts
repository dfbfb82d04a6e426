import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  codeModeTools,
  dragomanConfig,
  FAKE_KEY_ENV,
  fakeModel,
  faults,
  functionCall,
  functionOutput,
  functionTool,
  loadStoredCalls,
  namespaceTool,
  shellModeTools,
  startFakeProvider,
  userMessage,
  webSearchTool,
} from "@dragoman/fixtures";
import { expect, onTestFinished, test } from "vitest";
import { loadRegistry, startProxy } from "../../index";
import { homeWith } from "../../testing/home";
import { startJsonServer } from "../../testing/json-server";
import { call, post } from "../../testing/post";
import { startWith } from "../../testing/start-with";

const REPAIRED = {
  reasoning: "Plan.",
  text: "On it.",
  calls: [{ name: "exec", arguments: { command: "echo private-words" } }],
  usage: { input: 1000, cached: 600, output: 100 },
};

async function start(script, top = "") {
  const provider = await startFakeProvider(script);
  onTestFinished(provider.close);
  const proxy = await startWith(`${top}\n${dragomanConfig(provider)}`, FAKE_KEY_ENV);
  const get = async (path) => JSON.parse((await call(`${proxy.url}/api/${path}`)).raw);
  const turn = async (fields) => {
    await post(proxy.url, { tools: shellModeTools(), ...fields }, { "thread-id": "thread-1" });
    return get(`traces/${(await get("traces")).traces.at(-1).id}`);
  };
  return { ...proxy, provider, get, turn };
}

test("a turn has its counts, repairs, tools and timeline, and no prompt reaches the disk", async () => {
  const { turn, env, close } = await start([faults.httpError(429, "Wait.", { "retry-after": "0" }), REPAIRED]);
  const tools = [...shellModeTools(), namespaceTool("mcp__a", [functionTool("find")]), webSearchTool()];
  const { trace, content } = await turn({ tools, input: [userMessage("private-words")] });
  expect(trace).toMatchObject({
    threadId: "thread-1",
    outcome: "completed",
    attempts: [{ status: 429 }, { status: 200 }],
    usage: { cachedTokens: 600 },
    firstTokenMs: expect.any(Number),
  });
  expect(trace.notes.at(-1)).toMatchObject({
    kind: "repair",
    before: expect.stringContaining('exec {"command"'),
    after: expect.stringContaining('exec_command {"cmd"'),
  });
  expect(content.tools.slice(-2).map(({ declared, seenAs }) => [declared, seenAs])).toEqual([
    ["mcp__a.find", "mcp__a__find"],
    ["web_search", undefined],
  ]);
  expect(content.timeline.map(({ label }) => label)).toEqual(["reasoning", "message", "exec_command"]);
  await close();
  const files = readdirSync(env.DRAGOMAN_HOME, { recursive: true, withFileTypes: true }).filter((file) =>
    file.isFile(),
  );
  const disk = files.map((file) => readFileSync(join(file.parentPath, file.name), "utf8")).join();
  expect([disk.includes('"input":1000'), /private-words/.test(disk)]).toEqual([true, false]);
});

test("cost follows the listed price, with cached tokens at theirs", async () => {
  const usage = { prompt_tokens: 1000, completion_tokens: 100, prompt_tokens_details: { cached_tokens: 600 } };
  const server = await startJsonServer({
    "/models": {
      data: [{ id: "m", pricing: { prompt: "0.000002", completion: "0.00001", input_cache_read: "0.0000005" } }],
    },
    "/chat/completions": { choices: [{ message: { content: "Hi" }, finish_reason: "stop" }], usage },
  });
  const registry = await loadRegistry({
    env: homeWith(`models_dev_url = ""\n[providers.p]\nbase_url = "${server.url}"`),
    presets: {},
  });
  const costs = [];
  const proxy = await startProxy({ registry, token: "t", port: 0, onTrace: ({ cost }) => costs.push(cost) });
  await post(proxy.url, { model: "p/m" }, { authorization: "Bearer t" });
  await proxy.close();
  expect(costs).toEqual([0.0021]);
});

test.each([
  ["chat", "Invalid 'messages[1].tool_calls[0].id'", "messages[1]"],
  ["anthropic", "messages.2.content.0: unexpected block", "messages[2]"],
  ["responses", "No tool output found for function call call_77.", "input[1]"],
  ["gemini", "tools[0].function_declarations[2].name is bad", "tools[2]"],
  ["chat", "Invalid schema for function 'view_image'", "tools[3]"],
  ["chat", "Computer says no", undefined],
])("on %s, %j points to %s", async (wire, said, path) => {
  const { turn } = await start(() => faults.httpError(400, said));
  const input = [userMessage("Go."), functionCall("call_77", "exec_command"), functionOutput("call_77", "ok")];
  expect((await turn({ model: fakeModel(wire), input })).content.blamed).toBe(path);
});

test("bodies stay within their budget, and a failure's go last", async () => {
  const { turn, get, provider } = await start(() => faults.httpError(400, "No."), "trace_megabytes = 1");
  const big = { input: [userMessage("x".repeat(150_000))] };
  const ids = [(await turn(big)).trace.id];
  provider.play(() => REPAIRED);
  for (let more = 0; more < 4; more++) ids.push((await turn(big)).trace.id);
  const details = await Promise.all(ids.map((id) => get(`traces/${id}`)));
  expect(details.map(({ content }) => Boolean(content))).toEqual([true, false, false, true, true]);
  expect(JSON.stringify(details[1])).not.toContain("private-words");
});

test("a shared proxy keeps no bodies unless asked", async () => {
  const shared = 'allowed_hosts = ["proxy.example"]';
  expect(JSON.stringify(await (await start([REPAIRED], shared)).turn())).not.toMatch(/private-words|"content"/);
  expect((await (await start([REPAIRED], `${shared}\ntrace_megabytes = 8`)).turn()).content).toBeDefined();
});

test("a ticket works once, and its session can only read", async () => {
  const { url } = await start();
  const as = (token, path, body) => call(`${url}${path}`, { body, headers: { authorization: `Bearer ${token}` } });
  const { ticket } = JSON.parse((await call(`${url}/api/tickets`, { body: "" })).raw);
  const { session } = JSON.parse((await as(ticket, "/api/session", "")).raw);
  const tries = [
    [ticket, "/api/session", ""],
    [ticket, "/api/traces"],
    ["", "/api/usage"],
    ["", "/metrics"],
    [session, "/api/traces"],
    [session, "/v1/responses", "{}"],
    [session, "/api/tickets", ""],
  ];
  expect(await Promise.all(tries.map(async (each) => (await as(...each)).status))).toEqual([
    401, 401, 401, 401, 200, 403, 403,
  ]);
});

test("metrics are all ours, and a client cannot grow their labels", async () => {
  const { url, turn } = await start([REPAIRED, faults.httpError(404, "No.")]);
  for (const model of [fakeModel("chat"), "fake-chat/made-up", "nobody/made-up"]) await turn({ model });
  const { raw } = await call(`${url}/metrics`);
  expect(raw).toContain('dragoman_tokens_total{model="fake-chat/scripted",kind="cached"} 600');
  expect(raw).toContain('dragoman_errors_total{model="fake-chat/other",code="not_found"} 1');
  expect(raw.split("\n").filter((line) => /made-up|^(?!#|dragoman_|$)/.test(line))).toEqual([]);
});

test("a call that runs as a script is shown as the model made it", async () => {
  const { turn } = await start([{ calls: [{ name: "Read", arguments: { path: "b.txt" } }] }]);
  const tools = [...codeModeTools(), ...shellModeTools()];
  const { trace, content } = await turn({ tools, input: loadStoredCalls().thread });
  expect(content.timeline).toMatchObject([{ label: "Read", text: '{"path":"b.txt"}' }]);
  expect(content.received.find(({ path }) => path === "input[2]").summary).toMatch(/ edit \{"file_path":"a.txt"/);
  expect(content.tools.find(({ declared }) => declared === "apply_patch").seenAs).toBe("read, edit, write");
  expect(content.tools.filter(({ seenAs }) => !seenAs).map(({ declared }) => declared)).not.toContain("exec");
  expect(trace.notes.map(({ kind }) => kind)).toContain("repair");
  expect(JSON.stringify(trace.notes)).not.toContain("@exec");
});
