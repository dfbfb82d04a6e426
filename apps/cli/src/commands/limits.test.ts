import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { codexRequest, functionTool, shellModeTools, sseFrame, userMessage, zstdFrame } from "@dragoman/fixtures";
import { expect, onTestFinished, test } from "vitest";
import { CHAT, createMachine, MAIN, write } from "../testing/machine";

const MI = 2 ** 20;
const turn = (fields) => JSON.stringify(codexRequest({ model: CHAT, tools: shellModeTools(), ...fields }));
const delta = (fields) => sseFrame({ choices: [{ delta: fields }] });
const MEMORY_PROBE = new URL("../../../../tooling/soak/memory-probe.mjs", import.meta.url);

/** The built proxy, with a heap that any unbounded input would burst. */
async function cappedProxy() {
  const machine = await createMachine();
  const config = `${machine.dragomanHome}/config.toml`;
  write(config, readFileSync(config, "utf8").replace("images = true", 'images = true\nschema_form = "inline"'));
  machine.env.DRAGOMAN_TOKEN = "token";
  machine.env.NODE_OPTIONS += ` --max-old-space-size=160 --expose-gc --import=${MEMORY_PROBE}`;
  const { child, printed } = machine.start(["serve", "--port", "0"], MAIN, machine.workspace, "ipc");
  const url = await printed(/http:\S+/);
  const open = (body, headers) =>
    new Promise((resolve, reject) => {
      const options = {
        method: "POST",
        headers: { authorization: "Bearer token", "content-type": "application/json", ...headers },
      };
      request(`${url}/responses`, options, resolve).on("error", reject).end(body);
    });
  const peakMb = () => Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))[1]) / 1024;
  const liveMb = async () => {
    child.send("measure");
    const [{ heapUsed, external }] = await once(child, "message");
    return (heapUsed + external) / MI;
  };
  return { provider: machine.provider, open, peakMb, liveMb, send: async (...given) => text(await open(...given)) };
}

/** Writes `chunk` for as long as the proxy reads. */
const endless = (opening, chunk, written = { bytes: 0 }) => ({
  async handle(response) {
    const closed = once(response, "close");
    for (response.write(opening); !response.destroyed; written.bytes += chunk.length) {
      if (!response.write(chunk)) await Promise.race([once(response, "drain"), closed]);
    }
  },
});

const nested = (depth) => (depth === 0 ? {} : { items: nested(depth - 1) });
const doubling = Object.fromEntries(
  Array.from({ length: 24 }, (_, at) => [`d${at}`, { anyOf: Array(2).fill({ $ref: `#/$defs/d${at + 1}` }) }]),
);
const withSchema = (property, more) =>
  turn({ tools: [{ ...functionTool("t"), parameters: { type: "object", properties: { property }, ...more } }] });

test("each oversized request is refused with its limit, and a large one is served", async () => {
  const { send, provider, peakMb } = await cappedProxy();
  const zeros = Array(8000).fill({ byte: 32, times: 128 * 1024 });
  for (const [body, encoding, limit] of [
    [Buffer.alloc(129 * MI, 32), "identity", "128 MiB"],
    [Buffer.concat(Array(100).fill(gzipSync(Buffer.alloc(10 * MI, 32)))), "gzip", "128 MiB"],
    [zstdFrame(zeros), "zstd", "128 MiB"],
    [zstdFrame(zeros, 30), "zstd", "window is more than 8 MiB"],
    ["[".repeat(10 * MI), "identity", "256 levels"],
    [`[${"{},".repeat(10 * MI)}{}]`, "identity", "2000000 values"],
    [withSchema(nested(70)), "identity", "more than 64 deep"],
  ]) {
    expect(await send(body, { "content-encoding": encoding })).toMatch(new RegExp(`${limit}.*request_too_large`));
  }
  expect([provider.requests, peakMb() < 600]).toEqual([[], true]);
  expect(await send(turn({ input: [userMessage("x".repeat(20 * MI))] }))).toContain("response.completed");
  expect(await send(withSchema({ $ref: "#/$defs/d0" }, { $defs: doubling }))).toContain("response.completed");
});

test("each endless reply is ended at its limit", async () => {
  const { send, provider } = await cappedProxy();
  // A list of values may repeat, so no guard takes it for a loop.
  const filler = "1,".repeat(32 * 1024);
  const call = (fields) => delta({ tool_calls: [fields] });
  for (const [answer, limit] of [
    [endless("data: ", filler), "one event"],
    [endless('{"text":"', filler), "one event"],
    [endless("", call({ index: 0, function: { name: "exec_command", arguments: filler } })), "tool call arguments"],
    [endless("", call({ function: { name: "exec_command", arguments: "{}" } }).repeat(100)), "1024 tool calls"],
    [endless("", delta({ content: filler })), "characters of text"],
  ]) {
    provider.play([answer]);
    expect((await send(turn())).slice(-1500)).toMatch(new RegExp(`${limit}.*reply_too_large`));
  }
});

test("a client that stops reading holds back the provider, and costs under 20 MB", async () => {
  const { open, send, provider, liveMb } = await cappedProxy();
  const stall = async () => {
    const written = { bytes: 0 };
    provider.play([endless("", delta({ content: "1,".repeat(500) }), written)]);
    const response = await open(turn());
    onTestFinished(() => void response.destroy());
    for (let last = -1; written.bytes > last; await sleep(300)) last = written.bytes;
    return response;
  };
  await send(turn());
  // Resident memory would count garbage too, and how much of that waits differs between versions of Node.
  const before = await liveMb();
  const clients = [];
  // All of them must fit in the heap at 20 MB each.
  while (clients.length < 5) clients.push(await stall());
  expect(((await liveMb()) - before) / clients.length).toBeLessThan(20);
  // A proxy that read on would hang up at the limit of a reply. The bytes cannot tell: a kernel may buffer as many.
  const closes = provider.requests.slice(-clients.length).map(({ closed }) => closed);
  expect(await Promise.race([...closes, sleep(0, "open")])).toBe("open");
  clients.at(-1).destroy();
  await provider.requests.at(-1).closed;
});
