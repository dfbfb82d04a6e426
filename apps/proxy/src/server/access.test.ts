import { readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { dragomanPaths, loadToken } from "../setup";
import { homeWith } from "../testing/home";
import { call, post } from "../testing/post";
import { startProxied } from "../testing/stack";

test.for([
  [401, { authorization: "" }],
  [401, { authorization: "Bearer guess" }],
  [403, { origin: "https://example.com" }],
  [403, { origin: "null" }],
  [403, { origin: "http://localhost:1" }],
  [403, { host: "example.com" }],
  [403, { host: "localhost.example.com" }],
])("%i for %j, and the provider hears nothing", async ([status, headers], context) => {
  const { url, provider } = await startProxied(context, { wire: "chat" });
  expect((await post(url, {}, headers)).status).toBe(status);
  expect((await call(`${url}/v1/models`, { headers })).status).toBe(status);
  expect(provider.requests).toEqual([]);
});

test("the health check needs no token, and the proxy's own origin is welcome", async (context) => {
  const { url } = await startProxied(context, { wire: "chat" });
  expect((await call(`${url}/healthz`, { headers: { authorization: "" } })).status).toBe(200);
  expect((await post(url, {}, { origin: url })).text).toBe("Done.");
});

test("processes that start together agree on one private token", async () => {
  const env = homeWith();
  const tokens = await Promise.all(Array.from({ length: 10 }, () => loadToken(env)));
  const { token: file } = dragomanPaths(env);
  expect(new Set(tokens)).toEqual(new Set([readFileSync(file, "utf8").trim()]));
  expect(statSync(file).mode & 0o777).toBe(0o600);
});
