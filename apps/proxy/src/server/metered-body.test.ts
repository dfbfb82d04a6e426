import type { IncomingMessage } from "node:http";
import { PassThrough } from "node:stream";
import { text } from "node:stream/consumers";
import { finished } from "node:stream/promises";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { BodyBudget } from "./body-budget";
import { meteredBody } from "./metered-body";

beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] }));
afterEach(() => void vi.useRealTimers());

describe.each([
  ["a known length", { "content-length": "6" }],
  ["no length", {}],
])("a body of %s", (_name, headers) => {
  function upload() {
    const client = Object.assign(new PassThrough(), { headers });
    const share = new BodyBudget().open(new AbortController().signal);
    const result = text(meteredBody(client as unknown as IncomingMessage, share)).catch((error) => error.message);
    return { client, result };
  }

  test("may be there at once, and its stream still ends", async () => {
    const { client, result } = upload();
    client.end("abcdef");
    expect(await result).toBe("abcdef");
    await finished(client);
  });

  test("may take long if it keeps coming", async () => {
    const { client, result } = upload();
    for (const piece of ["ab", "cd", "ef"]) {
      await vi.advanceTimersByTimeAsync(20_000);
      client.write(piece);
    }
    client.end();
    expect(await result).toBe("abcdef");
    expect(vi.getTimerCount()).toBe(0);
  });

  test("is refused when it stops coming, and its connection stays open for the answer", async () => {
    const { client, result } = upload();
    client.write("ab");
    await vi.advanceTimersByTimeAsync(31_000);
    expect(await result).toContain("stopped arriving");
    expect(client.destroyed).toBe(false);
  });

  test.each([true, false])("is refused when it is cut off (at once: %s)", async (isAtOnce) => {
    const { client, result } = upload();
    client.write("ab");
    if (!isAtOnce) await vi.advanceTimersByTimeAsync(1);
    client.destroy();
    expect(await result).toContain("cut off");
  });
});
