import { once } from "node:events";
import { connect } from "node:net";
import Fastify from "fastify";
import { expect, test } from "vitest";
import { listen } from "./listen";

test("closing does not wait for a connection that sent nothing", async () => {
  const app = Fastify();
  const { url, close } = await listen(app, 0, "127.0.0.1");
  const socket = connect(Number(new URL(url).port), "127.0.0.1");
  await once(app.server, "connection");
  await Promise.all([close(), once(socket, "close")]);
  expect(app.server.listening).toBe(false);
});
