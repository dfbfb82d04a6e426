import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { Queues } from "./queues";

const place = (queue, signal = new AbortController().signal) => ({ queue, mostAtOnce: 1, signal });

test("a request waits for those before it in the same queue, however they end", async () => {
  const queues = new Queues();
  const send = vi.fn(async () => ({ body: Readable.from(["a"]) }));
  const first = await queues.send(place("one"), send);
  const failed = queues.send(place("one"), () => Promise.reject(new Error("down"))).catch(String);
  const last = queues.send(place("one"), send);
  await queues.send(place("other"), send);
  await setImmediate();
  expect(send).toHaveBeenCalledTimes(2);
  await text(first.body);
  expect([await failed, await text((await last).body)]).toEqual(["Error: down", "a"]);
});

test("a client that leaves gives up its place, whether it waits or its reply is unread", async () => {
  const queues = new Queues();
  const send = vi.fn(async () => ({ body: Readable.from(["a"]) }));
  const [reading, waiting] = [new AbortController(), new AbortController()];
  await queues.send(place("one", reading.signal), send);
  const left = queues.send(place("one", waiting.signal), send);
  const last = queues.send(place("one"), send);
  waiting.abort();
  await expect(left).rejects.toThrow();
  reading.abort();
  await last;
  expect(send).toHaveBeenCalledTimes(2);
});
