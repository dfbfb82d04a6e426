import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { CODEX_VERSIONS, FAKE_KEY, freePort, quietCodexConfig } from "@dragoman/fixtures";
import { describe, expect, onTestFinished, test } from "vitest";
import { readArguments, withCommand } from "../codex/arguments";
import { openApp } from "../install/testing/app";
import { CHAT, createMachine, RESPONSES, write } from "../testing/machine";

const SEALED = "gAAAAsealedsealedsealedsealed";
const ANSWER = [
  { type: "reasoning", id: "rs_1", summary: [], encrypted_content: SEALED },
  { type: "web_search_call", id: "ws_1", status: "completed", action: { type: "search", query: "herons" } },
  { type: "message", id: "msg_1", role: "assistant", content: [{ type: "output_text", text: "Seven herons." }] },
];

/** A machine whose plain Codex has one thread, with a host that answers and compacts as OpenAI does. */
async function withPlainThread(version, { model = "gpt-5.5", tokens = 10 } = {}) {
  const machine = await createMachine(version);
  const port = await freePort();
  const server = createServer(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(404).end();
    const compacts = JSON.parse(await text(request)).input.at(-1).type === "compaction_trigger";
    const items = compacts ? [{ type: "compaction", encrypted_content: `${SEALED}summary` }] : ANSWER;
    const usage = { input_tokens: tokens, output_tokens: 0, total_tokens: tokens };
    const events = [
      ...items.map((item) => ({ type: "response.output_item.done", item })),
      { type: "response.completed", response: { id: "resp_1", usage } },
    ];
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
  }).listen(port, "127.0.0.1");
  onTestFinished(() => void server.close());
  const model_providers = { own: { name: "OpenAI", base_url: `http://127.0.0.1:${port}/v1` } };
  write(join(machine.home, "config.toml"), quietCodexConfig({ model, model_provider: "own", model_providers }));
  const app = await openApp(machine);
  const id = await app.startThread();
  await app.say(id, "Count the herons.");
  const sessions = join(machine.home, "sessions");
  const rollout = () => {
    const name = readdirSync(sessions, { recursive: true }).find((each) => each.includes(id));
    return readFileSync(join(sessions, name), "utf8");
  };
  return { ...machine, app, id, rollout, sent: () => machine.provider.requests.at(-1).raw };
}

test("a fork takes none of the options that chose the thread", () => {
  const invocation = readArguments("resume --last --all --include-non-interactive -m a/b -- --all".split(" "));
  expect(withCommand(invocation, "fork", "ID").join(" ")).toBe("fork ID -m a/b -- --all");
});

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  test("a plain thread goes on in a fork, which the last line resumes", async () => {
    const machine = await withPlainThread(version);
    await machine.app.quit();
    const original = machine.rollout();
    const { stderr } = await machine.exec("-m", RESPONSES, "resume", "--last", "--all", "Go on.");
    expect(stderr).toContain(`Plain Codex made thread ${machine.id}. It goes on in a fork, on ${RESPONSES}`);
    expect(stderr).toMatch(/reasoning is encrypted.*\n.*web searches/);
    expect(machine.sent()).toMatch(/Count the herons.*Seven herons/);
    expect(machine.sent()).not.toContain(SEALED);

    const [, forkId] = /\n {2}dragoman codex exec resume (\S+)\n$/.exec(stderr);
    await machine.exec("resume", forkId, "More.");
    expect(machine.sent()).toMatch(/Seven herons.*Go on\..*More\./);
    expect((await machine.exec("-m", CHAT, "resume", machine.id, "Again.")).stderr).toContain(`resume ${forkId}`);
    expect(machine.asked()).toEqual([RESPONSES, RESPONSES, CHAT]);
    expect(machine.rollout()).toBe(original);

    const plain = await openApp(machine);
    const { thread, model, modelProvider } = await plain.call("thread/resume", { threadId: machine.id });
    expect([model, modelProvider, thread.turns.length]).toEqual(["gpt-5.5", "own", 1]);
    expect((await plain.say(machine.id, "Back again.")).status).toBe("completed");
    await plain.quit();
    await machine.exec("resume", forkId, "Still here.");
    expect(machine.sent()).toMatch(/Seven herons.*Still here/);
    expect(machine.sent()).not.toContain("Back again.");
  });

  test("another folder's thread is found only with --all", async () => {
    const machine = await withPlainThread(version);
    await machine.app.quit();
    const elsewhere = ["-C", machine.dragomanHome, "-m", CHAT, "resume", "--last"];
    await machine.exec(...elsewhere, "--all", "Go on.");
    expect(machine.sent()).toContain("Count the herons.");
    await machine.exec("-C", machine.binFolder, "-m", CHAT, "resume", "--last", "Something new.");
    expect(machine.sent()).toContain("Something new.");
    expect(machine.sent()).not.toContain("Count the herons.");
  });

  test("a thread on OpenAI's own provider goes on, and the ChatGPT login is left alone", async () => {
    const machine = await createMachine(version);
    const url = machine.provider.baseUrl("native");
    write(join(machine.home, "config.toml"), quietCodexConfig({ chatgpt_base_url: url, openai_base_url: url }));
    const claims = { "https://api.openai.com/auth": { chatgpt_plan_type: "plus", chatgpt_account_id: "account-1" } };
    const id_token = `e30.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.x`;
    const tokens = { id_token, access_token: FAKE_KEY, refresh_token: "r", account_id: "account-1" };
    const login = JSON.stringify({ auth_mode: "chatgpt", tokens, last_refresh: new Date().toISOString() });
    write(join(machine.home, "auth.json"), login);
    const app = await openApp(machine);
    const id = await app.startThread();
    await app.say(id, "Count the herons.");
    await app.quit();

    const run = await machine.exec("-m", CHAT, "resume", id, "Go on.");
    expect(run.code, run.stderr).toBe(0);
    const { wire, raw, headers } = machine.provider.requests.at(-1);
    expect([wire, raw]).toEqual(["chat", expect.stringContaining("Count the herons.")]);
    expect(JSON.stringify(headers)).not.toContain("account-1");
    expect(readFileSync(join(machine.home, "auth.json"), "utf8")).toBe(login);
  });

  test("it goes nowhere unless a model is named, though its own looks like one of ours", async () => {
    const machine = await withPlainThread(version, { model: RESPONSES });
    await machine.app.quit();
    for (const choice of [machine.id, "--last", "Count the herons."]) {
      const run = await machine.exec("resume", choice, "Go on.");
      expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining(`add \`-m ${CHAT}\``) });
    }
    expect(machine.asked()).toEqual([]);
  });

  test("what an encrypted summary replaced is retold", async () => {
    const machine = await withPlainThread(version, { tokens: 900_000 });
    await machine.app.say(machine.id, "And the egrets?");
    await machine.app.quit();
    const { stderr, code } = await machine.exec("-m", CHAT, "resume", machine.id, "Go on.");
    expect({ stderr, code }).toEqual({ stderr: expect.stringContaining("encrypted summary"), code: 0 });
    // The thread is too long for the model, so Codex first has it summarised.
    expect(machine.provider.requests[0].raw).toContain("Assistant: Seven herons.");
    expect((await machine.exec("resume", "--last", "More.")).code).toBe(0);
    expect(new Set(machine.asked())).toEqual(new Set([CHAT]));
  });
});
