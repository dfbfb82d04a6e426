import { fakeWires, sseFrame } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../index";
import { ask, events, profileOf } from "../testing/ask";

const DONE = { text: "Done." };
const payloadsOf = ({ writes }) => [...writes.join("").matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data));

test.each(["responses", "chat", "anthropic"])(
  "%s: a reply whose cut call was rejected is completed, for the host as for Codex",
  async (wire) => {
    const cut = { calls: [{ name: "exec_command", arguments: { cmd: "ls" } }], stop: "length" };
    const { result } = await ask(wire, {}, [cut]);
    expect(result).toMatchObject({ status: "completed", response: { status: "completed" } });
  },
);

describe("OpenAI's events", () => {
  const frames = fakeWires.native.frames(DONE);

  test("keep their bytes after an event that comes before response.created", async () => {
    const opening = [sseFrame({ type: "codex.rate_limits" }), ...frames.slice(0, -1)].join("");
    const { writes } = await ask("native", {}, [{ raw: opening + frames.at(-1) }]);
    expect(writes.join("").slice(0, opening.length)).toBe(opening);
  });

  test("are asked for again if only a keep-alive came before the failure", async () => {
    const stalled = { raw: frames[0] + sseFrame({ type: "keepalive", sequence_number: 1 }), breaks: true };
    const reply = await ask("native", {}, [stalled, DONE]);
    expect(reply.text).toBe("Done.");
    expect(payloadsOf(reply).filter(({ type }) => type === "response.created")).toHaveLength(1);
  });

  test("open with response.created when the reply is one JSON body", async () => {
    const reply = await ask("native", {}, [{ raw: JSON.stringify(fakeWires.native.json(DONE)) }]);
    expect(payloadsOf(reply)).toMatchObject([
      { type: "response.created", sequence_number: 0 },
      { type: "response.output_item.done", sequence_number: 1 },
      { type: "response.completed", sequence_number: 2 },
    ]);
  });

  test("are placed after the reasoning of a route's earlier model", async () => {
    const thought = { choices: [{ delta: { reasoning_content: "Hm." } }] };
    const answer = (_view, { profile }) => (profile.wire === "chat" ? { ...events(thought), breaks: true } : DONE);
    const payloads = payloadsOf(await ask("chat", {}, answer, { profiles: [profileOf("chat"), profileOf("native")] }));
    const done = payloads.filter(({ type }) => type === "response.output_item.done");
    expect(done.at(-1).item.type).toBe("message");
    expect(done.map((event) => event.output_index)).toEqual([...done.keys()]);
    expect(payloads.at(-1).response.output).toEqual(done.map(({ item }) => item));
    expect(payloads.map((event) => event.sequence_number)).toEqual([...payloads.keys()]);
  });

  test("cannot make a summary grow without limit", async () => {
    const delta = { type: "response.output_text.delta", delta: "1,".repeat(LIMITS.replyCharacters / 8) };
    const headers = { "x-openai-subagent": "compact" };
    const { code } = await ask("native", {}, () => events(delta, delta, delta, delta, delta), { headers });
    expect(code).toBe("reply_too_large");
  });
});
