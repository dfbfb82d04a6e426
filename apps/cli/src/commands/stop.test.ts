import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CHAT, createMachine, write } from "../testing/machine";

const TOKEN = "token-for-these-tests-0123456789";
const headers = { authorization: `Bearer ${TOKEN}` };

async function serve() {
  const machine = await createMachine();
  machine.env.DRAGOMAN_TOKEN = TOKEN;
  const server = machine.start(["serve", "--port", "0"]);
  return { machine, server, url: await server.printed(/http:\S+(?=\/v1)/) };
}

test("an open request finishes", async () => {
  const { machine, server, url } = await serve();
  const arrived = new Promise((resolve) => machine.provider.play(() => new Promise(resolve)));
  const body = JSON.stringify({ model: CHAT, stream: true, input: "Go." });
  const reply = fetch(`${url}/v1/responses`, { method: "POST", headers, body }).then((response) => response.text());
  const release = await arrived;

  expect((await machine.run("stop")).stdout).toContain("Its open requests will finish.");
  release({ text: "Finished." });
  expect(await reply).toContain("response.completed");
  expect(await server.ended).toMatchObject({ code: 0 });
});

test("the token, which a team may share, does not stop a server", async () => {
  const { url } = await serve();
  const ask = async (headers) => (await fetch(`${url}/api/stop`, { method: "POST", headers })).status;
  expect(await ask({})).toBe(401);
  expect(await ask(headers)).toBe(403);
  expect(await ask({ ...headers, "x-stop-key": TOKEN })).toBe(403);
  expect((await fetch(`${url}/healthz`)).status).toBe(200);
});

test("a proxy that does not take the request is named, and left running", async () => {
  const { machine, server, url } = await serve();
  const folder = join(machine.dragomanHome, "running");
  const path = join(folder, readdirSync(folder)[0]);
  write(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), stopKey: undefined }));
  const advice = `End process ${server.child.pid} yourself.`;
  expect(await machine.run("stop")).toMatchObject({ code: 1, stderr: expect.stringContaining(advice) });
  expect((await fetch(`${url}/healthz`)).status).toBe(200);
});
