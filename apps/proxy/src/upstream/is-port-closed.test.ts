import { once } from "node:events";
import { createServer } from "node:net";
import { expect, test } from "vitest";
import { isPortClosed } from "./is-port-closed";

test("a port is closed only once nothing listens there", async () => {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = new URL(`http://127.0.0.1:${server.address().port}/v1`);
  expect(await isPortClosed(url, new AbortController().signal)).toBe(false);
  await once(server.close(), "close");
  expect(await isPortClosed(url, new AbortController().signal)).toBe(true);
  expect(await isPortClosed(url, AbortSignal.abort())).toBe(false);
});
