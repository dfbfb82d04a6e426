import { Readable } from "node:stream";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { receiveReply } from "./receive-reply";
import { sendWhileAlive } from "./watch-life";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const MINUTE = 60_000;

/** A call that never gets an answer, to a server whose probes get `server.status`. */
function silentCall(server) {
  const hangUp = new AbortController();
  const abort = vi.fn();
  const send = async (call) => {
    if (call.body)
      return new Promise((resolve, reject) => receiveReply(call, resolve, reject).onRequestStart({ abort }));
    if (!server.status) throw new Error("no answer");
    return { status: server.status, body: Readable.from([]) };
  };
  const ended = vi.fn();
  sendWhileAlive({ send }, { body: "{}", signal: hangUp.signal }, () => ({})).catch(ended);
  return { ended, hangUp, abort };
}

test.each([undefined, 502])("a silent call lasts while the server answers, and ends on %s", async (status) => {
  const server = { status: 404 };
  const { ended, abort } = silentCall(server);
  await vi.advanceTimersByTimeAsync(40 * MINUTE);
  server.status = status;
  await vi.advanceTimersByTimeAsync(4 * MINUTE);
  expect(ended).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(MINUTE);
  expect([ended.mock.calls[0][0].code, abort.mock.calls.length, vi.getTimerCount()]).toEqual(["stalled", 1, 0]);
});

test("a hang-up ends the call and the checks", async () => {
  const { ended, hangUp } = silentCall({ status: 200 });
  hangUp.abort();
  await vi.advanceTimersByTimeAsync(0);
  expect([ended.mock.calls.length, vi.getTimerCount()]).toEqual([1, 0]);
});
