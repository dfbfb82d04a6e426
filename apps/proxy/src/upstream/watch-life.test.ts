import { once } from "node:events";
import { Readable } from "node:stream";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { readWhole } from "./reply-body";
import { sendWhileAlive } from "./watch-life";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const MINUTE = 60_000;

/** A call that goes silent, to a server whose probes get `server.status`. */
function silentCall(server, hasBegun = false) {
  const hangUp = new AbortController();
  const silence = (signal) => once(signal, "abort").then(() => Promise.reject(signal.reason));
  async function* opening(signal) {
    yield Buffer.from("data: ");
    await silence(signal);
  }
  const send = async ({ body, signal }) => {
    if (body) return hasBegun ? { status: 200, body: opening(signal) } : silence(signal);
    if (!server.status) throw new Error("no answer");
    return { status: server.status, body: Readable.from([]) };
  };
  const ended = vi.fn();
  sendWhileAlive({ send }, { body: "{}", signal: hangUp.signal }, () => ({}))
    .then(({ body }) => readWhole(body))
    .catch(ended);
  return { ended, hangUp };
}

test.each([
  [undefined, false],
  [502, false],
  [undefined, true],
])("a silent call lasts while the server answers, and ends on %s (in its body: %s)", async (status, hasBegun) => {
  const server = { status: 404 };
  const { ended } = silentCall(server, hasBegun);
  await vi.advanceTimersByTimeAsync(40 * MINUTE);
  server.status = status;
  await vi.advanceTimersByTimeAsync(4 * MINUTE);
  expect(ended).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(MINUTE);
  expect([ended.mock.calls[0][0].code, vi.getTimerCount()]).toEqual(["stalled", 0]);
});

test("a hang-up ends the call and the checks", async () => {
  const { ended, hangUp } = silentCall({ status: 200 });
  hangUp.abort();
  await vi.advanceTimersByTimeAsync(0);
  expect([ended.mock.calls.length, vi.getTimerCount()]).toEqual([1, 0]);
});
