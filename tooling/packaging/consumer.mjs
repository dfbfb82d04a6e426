// Runs in a project that has installed the packed libraries and compiled the examples. See check.sh.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { test } from "node:test";
import { catalogEntry, resolveProfile } from "@dragoman/core";
import * as fixtures from "@dragoman/fixtures";
import { loadRegistry, startProxy } from "@dragoman/proxy";
import { dragomanPaths } from "@dragoman/proxy/setup";
import { askModel } from "./ask-model.js";
import { codexHandler } from "./codex-handler.js";
import { renameModel } from "./rename-model.js";

const { callTool, createCodex, FAKE_KEY, readCodexReply, startFakeProvider } = fixtures;
const post = (url, body, headers) => fetch(url, { method: "POST", body, headers });
const hello = (model) => JSON.stringify({ model, input: "Hello.", stream: true });

async function listen(context, handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  context.after(() => server.close().closeAllConnections());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

for (const wire of ["chat", "responses", "anthropic", "gemini"]) {
  test(`the real Codex writes a file through the core example, on ${wire}`, async (context) => {
    const provider = await startFakeProvider([
      callTool("write", { file_path: "a.txt", content: "hei\n" }),
      { text: "Done." },
    ]);
    context.after(() => provider.close());
    const profile = resolveProfile("acme", "coder", { settings: [{ wire }] });
    const baseUrl = await listen(context, codexHandler(profile, provider.baseUrl(wire), FAKE_KEY));
    const catalog = catalogEntry(profile, { slug: "coder", priority: 0 });
    const codex = createCodex({ version: "0.177.4", baseUrl, token: "unused", models: ["coder"], catalog });
    context.after(() => codex.close());

    const { answer, stderr } = await codex.exec("Create a file.");
    assert.deepEqual([answer, codex.readFile("a.txt"), provider.refusals], ["Done.", "hei\n", []], stderr);
  });
}

test("the core example refuses a bad body, and keeps the key out of a provider's error", async (context) => {
  const provider = await listen(context, (request, response) => {
    response.writeHead(401).end(JSON.stringify({ error: { message: `Unknown: ${request.headers.authorization}` } }));
  });
  const url = await listen(context, codexHandler(resolveProfile("acme", "coder"), provider, FAKE_KEY));

  const refused = await post(url, "{");
  assert.equal(refused.status, 400);
  assert.match(await refused.text(), /bad_request/);
  const { error } = readCodexReply(await (await post(url, hello("coder"))).text());
  assert.match(error.message, /Unknown: Bearer \*\*\*/);
});

test("the translators and guards answer a question without Codex", async (context) => {
  const provider = await startFakeProvider([{ text: "<think>Norway.</think>Oslo." }]);
  context.after(() => provider.close());
  const profile = resolveProfile("acme", "coder", { settings: [{ wire: "anthropic" }] });
  assert.equal(await askModel(profile, provider.baseUrl("anthropic"), FAKE_KEY, "Which capital?"), "Oslo.");
});

test("the sse example rewrites a stream", async (context) => {
  const upstream = await listen(context, (_, response) => {
    response.write('event: ping\ndata: -\n\ndata: {"model":"inner",');
    response.end('"text":"🐫"}\r\n\r\ndata: [DONE]');
  });
  const url = await listen(context, async (_, response) => {
    await pipeline(renameModel((await fetch(upstream)).body, "outer"), response);
  });
  assert.equal(await (await fetch(url)).text(), 'data: {"model":"outer","text":"🐫"}\n\ndata: [DONE]\n\n');
});

test("the packed proxy serves a turn", async (context) => {
  const provider = await startFakeProvider([{ text: "Hei." }]);
  context.after(() => provider.close());
  const home = resolve(mkdtempSync("home-"));
  const env = { ...fixtures.FAKE_KEY_ENV, DRAGOMAN_HOME: home, CODEX_HOME: join(home, "codex") };
  writeFileSync(dragomanPaths(env).config, fixtures.dragomanConfig(provider, { wires: ["chat"] }));
  const proxy = await startProxy({ registry: await loadRegistry({ env }), token: "token", port: 0 });
  context.after(() => proxy.close());

  const headers = { authorization: "Bearer token", "content-type": "application/json" };
  const reply = await post(`${proxy.url}/v1/responses`, hello(fixtures.fakeModel("chat")), headers);
  assert.equal(readCodexReply(await reply.text()).text, "Hei.");
});
