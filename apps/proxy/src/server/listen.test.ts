import { once } from "node:events";
import { connect } from "node:net";
import Fastify from "fastify";
import { expect, onTestFinished, test, vi } from "vitest";
import { call, turnBody } from "../testing/post";
import { startWith } from "../testing/start-with";
import { listenThenLoad, loadThenListen } from "./listen";

async function start(loadApp, listen = listenThenLoad) {
  const listener = await listen(loadApp, { host: "127.0.0.1", port: 0 });
  onTestFinished(() => listener.close());
  return { ...listener, url: `http://127.0.0.1:${listener.server.address().port}` };
}

test("requests that come before the app is loaded wait for it, with their bodies", async () => {
  let finishLoading = () => {};
  const loading = new Promise((resolve) => (finishLoading = resolve));
  const loadApp = vi.fn(async (server) => {
    await loading;
    return Fastify({ serverFactory: () => server }).post("/", async ({ body }) => body);
  });
  const { url, server } = await start(loadApp);
  expect(loadApp).not.toHaveBeenCalled();
  let waiting = 0;
  server.on("request", () => ++waiting === 2 && finishLoading());
  const replies = ["one", "two"].map(async (body) => (await fetch(url, { method: "POST", body })).text());
  expect(await Promise.all(replies)).toEqual(["one", "two"]);
  expect(loadApp).toHaveBeenCalledOnce();
});

test("an app that cannot be loaded fails the request", async () => {
  const { url } = await start(() => Promise.reject(new Error("gone")));
  const reply = await fetch(url);
  expect([reply.status, await reply.text()]).toEqual([500, expect.stringContaining("Start it again")]);
});

test("the server has Fastify's own time limits", async () => {
  const limitsOf = ({ server }) => [
    server.keepAliveTimeout,
    server.requestTimeout,
    server.headersTimeout,
    server.timeout,
  ];
  const loadApp = async () => Fastify();
  expect(limitsOf(await start(loadApp))).toEqual(limitsOf(await start(loadApp, loadThenListen)));
});

test("a proxy that listens first checks the token of its first request", async () => {
  const { url } = await startWith("discover = false", {}, { listensFirst: true });
  const headers = { authorization: "Bearer wrong" };
  expect((await call(`${url}/v1/responses`, { body: turnBody(), headers })).status).toBe(401);
});

test.each([listenThenLoad, loadThenListen])(
  "closing does not wait for a connection that sent nothing (%#)",
  async (listen) => {
    const { server, close } = await listen(async () => Fastify(), { host: "127.0.0.1", port: 0 });
    const socket = connect(server.address().port, "127.0.0.1");
    await once(server, "connection");
    await Promise.all([close(), once(socket, "close")]);
    expect(server.listening).toBe(false);
  },
);
