import { once } from "node:events";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { FAKE_KEY_ENV, fakeModel, fakeWires, faults, WIRE_NAMES, zstdFrame } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { startJsonServer } from "../testing/json-server";
import { call, open, post, turnBody } from "../testing/post";
import { startProxied } from "../testing/stack";
import { startWith } from "../testing/start-with";

const configFor = (url) =>
  `discover = false\n[providers.fake-chat]\nbase_url = "${url}"\nenv_key = "FAKE_PROVIDER_KEY"`;

test.for([
  ["gzip", gzipSync(turnBody()), 200],
  ["ZSTD", zstdFrame([turnBody()]), 200],
  ["gzip", "{}", 400],
  ["zstd", zstdFrame([turnBody()]).subarray(0, 40), 400],
  ["compress", "{}", 400],
  ["identity", "", 400],
])("a %s body: %#", async ([encoding, body, status], context) => {
  const { url } = await startProxied(context, { wire: "chat" });
  expect((await call(`${url}/v1/responses`, { body, headers: { "content-encoding": encoding } })).status).toBe(status);
});

test("a body that is too large is refused, by its stated length or as it grows", async (context) => {
  const { url } = await startProxied(context, { wire: "chat" });
  const grown = Buffer.concat(Array(129).fill(gzipSync(Buffer.alloc(2 ** 20))));
  const replies = [
    await call(`${url}/v1/responses`, { body: grown, headers: { "content-encoding": "gzip" } }),
    await call(`${url}/v1/responses`, { body: "{}", headers: { "content-length": 2 ** 30, connection: "close" } }),
  ];
  for (const { raw } of replies) expect(raw).toMatch(/more than 128 MiB.*request_too_large/);
  expect((await call(`${url}/v1/responses`, { body: turnBody().padEnd(17 * 2 ** 20) })).status).toBe(200);
});

test("a WebSocket upgrade gets 426", async (context) => {
  const { url } = await startProxied(context, { wire: "chat" });
  expect((await call(`${url}/v1/responses`, { headers: { connection: "Upgrade", upgrade: "websocket" } })).status).toBe(
    426,
  );
});

test.concurrent.for(WIRE_NAMES)("a stall on %s times out by its setting", async (wire, context) => {
  const script = [faults.holdOpen({ text: "An opening." })];
  const { url } = await startProxied(context, { wire, script, dragoman: { provider: { stall_timeout_seconds: 1 } } });
  expect((await post(url, { model: fakeModel(wire) })).error.message).toMatch(/went silent.*stall_timeout_seconds/);
});

test.concurrent("comments keep a provider alive, and Codex gets real events meanwhile", async (context) => {
  let finish = () => {};
  const slow = {
    handle(response) {
      const timer = setInterval(() => response.write(": waiting\n\n"), 100);
      finish = () => {
        clearInterval(timer);
        response.end(fakeWires.chat.write({ text: "Done." }));
      };
    },
  };
  const { url } = await startProxied(context, {
    wire: "chat",
    script: [slow],
    dragoman: { provider: { stall_timeout_seconds: 1 } },
  });
  const response = await open(`${url}/v1/responses`, { body: turnBody() });
  for (let seen = ""; !seen.includes('data: {"type":"response.in_progress"'); )
    seen += (await once(response, "data"))[0];
  finish();
  expect(await text(response)).toContain("response.completed");
});

test("no key follows a redirect", async () => {
  const elsewhere = await startJsonServer({});
  const moved = await startJsonServer({
    "/chat/completions": ({ response }) => void response.writeHead(307, { location: elsewhere.url }).end(),
  });
  const { error } = await post((await startWith(configFor(moved.url), FAKE_KEY_ENV)).url);
  expect([error.message, elsewhere.requests, moved.requests.length]).toEqual([
    expect.stringContaining("redirect"),
    [],
    1,
  ]);
});

test("a key that no header can carry is named as the cause", async (context) => {
  const { provider } = await startProxied(context, { wire: "chat" });
  const { url } = await startWith(configFor(provider.baseUrl("chat")), {
    FAKE_PROVIDER_KEY: "first-line\nsecond-line",
  });
  expect((await post(url)).error.message).toMatch(/^(?!.*first-line).*line break/);
});
