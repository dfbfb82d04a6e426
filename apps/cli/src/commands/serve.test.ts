import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CHAT, createMachine, write } from "../testing/machine";

const TOKEN = "token-for-these-tests-0123456789";

async function serve(machine) {
  const server = machine.start(["serve", "--port", "0"]);
  return { ...server, url: await server.printed(/http:\S+\/v1/) };
}

/** A server with one request that waits for `release`. */
async function busyServer() {
  const machine = await createMachine();
  machine.env.DRAGOMAN_TOKEN = TOKEN;
  const server = await serve(machine);
  const arrived = new Promise<(reply: { text: string }) => void>((resolve) => {
    machine.provider.play(() => new Promise(resolve));
  });
  const reply = fetch(`${server.url}/responses`, {
    method: "POST",
    headers: { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" },
    body: JSON.stringify({ model: CHAT, stream: true, input: "Go." }),
  }).then((response) => response.text(), String);
  return { ...server, reply: reply.catch(String), release: await arrived };
}

test.each(["SIGTERM", "SIGINT"])("%s lets an open request finish", async (signal) => {
  const server = await busyServer();
  server.child.kill(signal);
  await server.printed(/Stopping/);
  server.release({ text: "Finished." });
  expect(await server.reply).toContain("response.completed");
  expect(await server.ended).toMatchObject({ code: 0, stdout: expect.stringContaining(CHAT) });
});

test("a second signal stops it at once", async () => {
  const server = await busyServer();
  server.child.kill("SIGINT");
  await server.printed(/Stopping/);
  const impatience = setInterval(() => server.child.kill("SIGINT"), 100);
  expect(await server.ended.finally(() => clearInterval(impatience))).toMatchObject({ signal: "SIGINT" });
});

test("says where the token is without printing it, and what to do with no provider", async () => {
  const machine = await createMachine();
  write(join(machine.dragomanHome, "config.toml"), "discover = false\n");
  const server = await serve(machine);
  const token = readFileSync(await server.printed(/(?<=Token: in ).*(?=\n)/), "utf8").trim();
  expect((await fetch(`${server.url}/models`, { headers: { authorization: `Bearer ${token}` } })).status).toBe(200);
  server.child.kill();
  const { stdout, stderr } = await server.ended;
  expect(stderr).toContain("dragoman add");
  expect(stdout + stderr).not.toContain(token);
});

test("a port in use is told without a stack", async () => {
  const machine = await createMachine();
  const { port } = new URL(machine.provider.baseUrl("chat"));
  const { code, stderr } = await machine.run("serve", "--port", port);
  expect(code).toBe(1);
  expect(stderr).toContain(port);
  expect(stderr).not.toMatch(/^\s+at /m);
});
