import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import {
  FAKE_KEY_ENV,
  fakeModel,
  fakeWires,
  faults,
  startFakeProvider,
  WIRE_NAMES,
  zstdFrame,
} from "@dragoman/fixtures";
import { expect, onTestFinished, test } from "vitest";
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
])("a %s body: %#", async ([encoding, body, status], context) => {
  const { url } = await startProxied(context, { wire: "chat" });
  expect((await call(`${url}/v1/responses`, { body, headers: { "content-encoding": encoding } })).status).toBe(status);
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

test("HTTPS_PROXY and HTTP_PROXY carry upstream calls, except to loopback", async () => {
  const provider = await startFakeProvider();
  onTestFinished(provider.close);
  const tunnels = [];
  // Whatever it is asked for, this proxy connects only to the fake.
  const tunnel = createServer().on("connect", ({ url }, client) => {
    tunnels.push(url);
    if (url.endsWith(":443")) return client.end("HTTP/1.1 403 No\r\n\r\n");
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    client
      .on("error", () => {})
      .pipe(connect(new URL(provider.baseUrl("chat")).port, "127.0.0.1").on("error", () => {}))
      .pipe(client);
  });
  await once(tunnel.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void tunnel.close());
  const address = `127.0.0.1:${tunnel.address().port}`;
  const through = async (base) =>
    post(
      (await startWith(configFor(base), { ...FAKE_KEY_ENV, http_proxy: address, HTTPS_PROXY: `http://${address}` }))
        .url,
    );

  expect([(await through(provider.baseUrl("chat"))).text, tunnels]).toEqual(["Done.", []]);
  expect([(await through("http://provider.test/chat/v1")).text, tunnels]).toEqual(["Done.", ["provider.test:80"]]);
  expect((await through("https://provider.test/v1")).error.message).toContain("cannot be reached");
  expect(tunnels.at(-1)).toBe("provider.test:443");
});

test("a key that no header can carry is named as the cause", async (context) => {
  const { provider } = await startProxied(context, { wire: "chat" });
  const { url } = await startWith(configFor(provider.baseUrl("chat")), {
    FAKE_PROVIDER_KEY: "first-line\nsecond-line",
  });
  expect((await post(url)).error.message).toMatch(/^(?!.*first-line).*line break/);
});
