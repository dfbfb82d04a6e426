import { once } from "node:events";
import { FAKE_KEY, faults } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { call, open, post, turnBody } from "../testing/post";
import { startProxied, TOKEN } from "../testing/stack";

// A body may come with its headers, fill the request's buffer as it does so, or come in many pieces.
test.for([10, 40_000, 400_000])(
  "text reaches Codex while the provider is still writing, and a hang-up cancels the provider (%i bytes)",
  async (bytes, context) => {
    const { url, provider } = await startProxied(context, {
      wire: "chat",
      script: [faults.holdOpen({ text: "Early" })],
    });
    const response = await open(`${url}/v1/responses`, { body: turnBody({ instructions: "x".repeat(bytes) }) });
    for (let seen = ""; !seen.includes('"delta":"Early"'); ) seen += (await once(response, "data"))[0];
    response.destroy();
    await expect(provider.requests[0].closed).resolves.toBeUndefined();
  },
);

test("stream: false gets one JSON reply, from a streamed upstream call", async (context) => {
  const { url, provider } = await startProxied(context, { wire: "chat" });
  const { raw } = await post(url, { stream: false });
  expect(JSON.parse(raw)).toMatchObject({ status: "completed", output: [{ content: [{ text: "Done." }] }] });
  expect(provider.requests[0].body.stream).toBe(true);
});

test("no header of Codex's goes to a third party", async (context) => {
  const { url, provider } = await startProxied(context, { wire: "chat" });
  await post(url, {}, { "chatgpt-account-id": "private-1", "x-codex-turn-metadata": "private-2", cookie: "private-3" });
  expect(JSON.stringify(provider.requests[0].headers)).not.toMatch(new RegExp(`private|${TOKEN}`));
});

test("a provider's 400 stays a 400, in its own words and without the key", async (context) => {
  const script = [faults.httpError(400, `Bad thing for ${FAKE_KEY}.`)];
  const { status, raw } = await post((await startProxied(context, { wire: "chat", script })).url);
  expect([status, raw]).toEqual([
    400,
    expect.stringMatching(/^fake-chat refused the request \(Bad thing for \[hidden\]/),
  ]);
});

test("one connection serves request after request", async (context) => {
  const ports = new Set();
  const script = (_view, request) => ({
    handle(response) {
      ports.add(response.socket.remotePort);
      faults.jsonReply({ text: "Done." }).handle(response, request);
    },
  });
  const { url } = await startProxied(context, { wire: "chat", script });
  for (let turn = 0; turn < 3; turn++) await post(url);
  expect(ports.size).toBe(1);
});

test.for([
  ["{", "not a JSON object"],
  ["", "not a JSON object"],
  ['{"input":[]}', "model must be"],
  ['{"model":"fake-chat/x","input":[1]}', "input must be"],
  ['{"model":"nobody/x","input":[]}', "fake-chat"],
  ['{"model":"constructor","input":[]}', "fake-chat"],
  ['{"model":"fake-chat/x","input":[],"previous_response_id":"r"}', "send the whole history"],
])("%j is refused with its cause", async ([body, cause], context) => {
  const { url, provider } = await startProxied(context, { wire: "chat" });
  expect(await call(`${url}/v1/responses`, { body })).toMatchObject({
    status: 400,
    raw: expect.stringContaining(cause),
  });
  expect(provider.requests).toEqual([]);
});
