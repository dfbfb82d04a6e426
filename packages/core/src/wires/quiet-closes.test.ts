import { fakeWires } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { HostMemory } from "../index";
import { ask } from "../testing/ask";

const CALL = { calls: [{ name: "exec_command", arguments: { cmd: "ls" } }] };
const TEXT = { text: "Done." };
const STOPS = /"finish_reason":"|message_delta|response\.completed/;

function framesBeforeStop(wire, reply) {
  const frames = fakeWires[wire].frames(reply);
  if (wire === "gemini") return frames.map((frame) => frame.replace("finishReason", "other"));
  return frames.slice(
    0,
    frames.findIndex((frame) => STOPS.test(frame)),
  );
}
const quiet = (wire, reply) => ({ raw: framesBeforeStop(wire, reply).join("") });

describe.each(["chat", "anthropic", "gemini", "responses"])("%s: a clean close with no stop reason", (wire) => {
  const statusesOf = async (...turns) => {
    const memory = new HostMemory();
    const statuses = [];
    for (const [prompt_cache_key, answer] of turns) {
      statuses.push((await ask(wire, { prompt_cache_key }, [answer], { memory })).result.status);
    }
    return statuses.join(" ");
  };
  const silent = quiet(wire, TEXT);
  const unstopped = quiet(wire, { text: "All of it is done" });

  test("is believed the second time, and then for every thread", async () => {
    const { calls, sent } = await ask(wire, {}, () => quiet(wire, CALL));
    expect([calls.length, sent.length]).toEqual([1, 2]);
    expect(await statusesOf(["a", silent], ["a", silent], ["b", unstopped])).toBe("failed completed completed");
  });

  test("runs no part of a set of calls the first time", async () => {
    const both = { calls: [...CALL.calls, { name: "exec_command", arguments: { cmd: "pwd" } }] };
    expect((await ask(wire, {}, [quiet(wire, CALL), both])).calls).toHaveLength(2);
  });

  test.each(["所有的测试都已经通过了。", "已完成", "Changed:\n- the name of the file"])(
    "may end in %j",
    async (text) => {
      const whole = quiet(wire, { text });
      expect(await statusesOf(["a", whole], ["a", whole])).toBe("failed completed");
    },
  );

  test("is a cut if it comes now and then, or to many threads at once", async () => {
    expect(await statusesOf(["a", silent], ["a", TEXT], ["a", silent])).toBe("failed completed failed");
    expect(await statusesOf(["a", silent], ["b", silent])).toBe("failed failed");
  });

  test.each([
    ["a broken connection", { ...quiet(wire, CALL), breaks: true }],
    ["half an event", { raw: `${quiet(wire, CALL).raw}data: {"cho` }],
    ["half a sentence", quiet(wire, { text: "The three causes of this are" })],
    ["half a sentence in Chinese", quiet(wire, { text: "这个问题的三个原因是" })],
    ["the words before a call", quiet(wire, { text: "I will run this:\n" })],
    ["half a code block", quiet(wire, { text: "Run:\n```sh\nls;" })],
    ["reasoning alone", quiet(wire, { reasoning: "Hm." })],
  ])("is not what %s is, however often", async (_name, answer) => {
    const { code, calls } = await ask(wire, {}, () => answer);
    expect([code, calls]).toEqual(["stream_cut", []]);
  });
});

test.each(["chat", "anthropic", "responses"])("%s: a call that is cut short is never believed", async (wire) => {
  const frames = framesBeforeStop(wire, CALL);
  const last = frames.findLastIndex((frame) => /"arguments":"|partial_json/.test(frame) && !/\.done/.test(frame));
  const { code, calls } = await ask(wire, {}, () => ({ raw: frames.slice(0, last).join("") }));
  expect([code, calls]).toEqual(["stream_cut", []]);
});
