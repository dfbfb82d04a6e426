import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { startJsonServer } from "../testing/json-server";
import { UpstreamClient } from "./client";
import { readWhole } from "./reply-body";
import { ReplyRecording } from "./reply-recording";

function connect(url) {
  const client = new UpstreamClient({});
  onTestFinished(() => client.close());
  const hangUp = new AbortController();
  const recording = new ReplyRecording(Date.now());
  const send = () => client.send({ url: new URL(url), headers: {}, stallMs: 60_000, signal: hangUp.signal, recording });
  return { send, hangUp, recording };
}

/** A client, and the responses that its server has begun with "a". */
async function openStreams() {
  const responses = [];
  const begin = ({ response }) => {
    responses.push(response);
    response.write("a");
  };
  return { ...connect((await startJsonServer({ "/": begin })).url), responses };
}

const settle = () => sleep(100);

test("chunks that waited together are read as one", async () => {
  const { send, responses } = await openStreams();
  const { body } = await send();
  responses[0].end("b");
  await settle();
  expect(String((await body.next()).value)).toBe("ab");
});

test("what came before a break is read first, also by a reader that is behind", async () => {
  const { send, responses, recording } = await openStreams();
  const { body } = await send();
  await body.next();
  responses[0].write("b", () => responses[0].destroy());
  await settle();
  await expect(readWhole(body)).rejects.toThrow("other side closed");
  expect([String(recording.bytes), recording.breakage]).toEqual(["ab", "stream_cut"]);
});

test("an unread body holds back its server", async () => {
  const { send, responses } = await openStreams();
  const { body } = await send();
  responses[0].write(Buffer.alloc(64 * 2 ** 20));
  await settle();
  expect((await body.next()).value.length).toBeLessThan(2 ** 20);
  expect(responses[0].writableNeedDrain).toBe(true);
});

test("a connection is used again after its reader left before the end", async () => {
  const { send, responses } = await openStreams();
  for await (const _chunk of (await send()).body) break;
  const { socket } = responses[0];
  responses[0].end(Buffer.alloc(200_000));
  await settle();
  await send();
  expect(responses[1].socket).toBe(socket);
});

test("a response that never ends is closed after its reader left", async () => {
  const { send, responses } = await openStreams();
  for await (const _chunk of (await send()).body) break;
  await expect.poll(() => responses[0].destroyed, { timeout: 20_000 }).toBe(true);
});

test("a hang-up ends the reading and the connection", async () => {
  const { send, responses, hangUp } = await openStreams();
  const reading = readWhole((await send()).body);
  hangUp.abort();
  await expect(reading).rejects.toThrow("no answer in time");
  await expect.poll(() => responses[0].destroyed, { timeout: 20_000 }).toBe(true);
});

test("a hang-up does not wait for a connection to be made", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { send, hangUp } = connect(`https://127.0.0.1:${server.address().port}`);
  const sending = send().catch((error) => error.message);
  const [socket] = await once(server, "connection");
  onTestFinished(() => void server.close(void socket.destroy()));
  hangUp.abort();
  expect(await Promise.race([sending, settle()])).toBe("no answer in time");
});
