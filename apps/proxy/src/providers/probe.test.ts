import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { probeProvider } from "./probe";

async function verdictOn(answer) {
  const server = createServer(answer);
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const baseUrl = new URL(`http://127.0.0.1:${server.address().port}/v1`);
  return (await probeProvider({ id: "p", wire: "chat", baseUrl, headers: {}, settings: [] }, {})).verdict;
}

test.each([
  [200, { code: 401, msg: "token expired", success: false }, "bad_key"],
  [200, { base_resp: { status_code: 1004, status_msg: "login fail" } }, "bad_key"],
  [200, { code: 500, msg: "404 NOT_FOUND", success: false }, "not_found"],
  [200, { error: { code: 400, message: "messages is required" } }, "ok"],
  [402, { error: { message: "Insufficient Balance" } }, "no_credit"],
  [429, { error: { code: "insufficient_quota", message: "You exceeded your current quota" } }, "no_credit"],
  [200, { base_resp: { status_code: 1008, status_msg: "insufficient balance" } }, "no_credit"],
  [403, { error: { code: "unsupported_country_region_territory", message: "Country not supported" } }, "forbidden"],
  [400, { error: { message: "This organization has been disabled." } }, "forbidden"],
  [403, { error: { message: "Invalid API key" } }, "bad_key"],
  [429, { error: { message: "Too many requests" } }, "ok"],
  [401, { error: { type: "ModelError", message: "Not supported" } }, "ok"],
])("%i %j is %s", async (status, body, verdict) => {
  expect(await verdictOn((_, response) => response.writeHead(status).end(JSON.stringify(body)))).toBe(verdict);
});

test.each([
  [404, "ok"],
  [500, "unreachable"],
])("a server that crashes on the probe, and answers other paths with %i, is %s", async (elsewhere, verdict) => {
  const answer = ({ url }, response) =>
    response.writeHead(url === "/v1/chat/completions" ? 500 : elsewhere).end("Internal Server Error");
  expect(await verdictOn(answer)).toBe(verdict);
});
