import { type Answer, fakeWires, faults, type Reply, type WireName } from "../../packages/fixtures/src";

type Fault = (reply: Reply, wire: WireName, random: () => number) => Answer;

const withCall = (reply: Reply, name: string, text: (given: string) => string): Reply => ({
  ...reply,
  calls: reply.calls?.map((call) => ({ name, arguments: text(JSON.stringify(call.arguments)) })),
});

const promiseCall = (frames: string[]): Answer =>
  faults.rawFrames(frames.map((frame) => frame.replace('"stop"', '"tool_calls"').replace('"end_turn"', '"tool_use"')));

/** Each spoils one reply. The turn must finish all the same. */
export const FAULTS: Record<string, Fault> = {
  "HTTP 502": () => faults.httpError(502, "Bad gateway."),
  "HTTP 429": () => faults.httpError(429, "Slow down.", { "retry-after-ms": "20" }),
  "reset connection": () => ({ handle: (response) => void response.socket?.destroy() }),
  "cut before the stop reason": (reply) => faults.cutSocket(reply),
  "cut at any byte": (reply, wire, random) => {
    const stream = fakeWires[wire].write(reply);
    return faults.cutSocket([stream.slice(0, random() * stream.length)]);
  },
  "error after 200": (reply, wire) =>
    faults.rawFrames([...fakeWires[wire].frames(reply).slice(0, 3), 'data: {"error":{"message":"Overloaded"}}\n\n']),
  "garbled event": (reply, wire) => faults.rawFrames(fakeWires[wire].frames(reply).toSpliced(2, 0, 'data: {"a\n\n')),
  stall: (reply) => faults.holdOpen(reply),
  "empty reply": () => ({}),
  "JSON for a stream": (reply) => faults.jsonReply(reply),
  "wrong tool name": (reply) => withCall(reply, "exec", (given) => given.replace('"cmd"', '"command"')),
  "unknown tool": (reply) => withCall(reply, "open_document", (given) => given),
  "output limit": ({ calls }) => ({ calls, stop: "length" }),
  "unknown markup": ({ calls = [] }) => ({
    text: calls.map((call) => `<|use|>${call.name}<|with|>${JSON.stringify(call.arguments)}<|go|>`).join(""),
  }),
  "repeated calls": (reply) => ({ ...reply, calls: reply.calls?.flatMap((call) => Array(6).fill(call)) }),
  // The other wires have no stop reason for calls.
  "a promised call that never came": ({ text }, wire) =>
    wire === "chat" || wire === "anthropic" ? promiseCall(fakeWires[wire].frames({ text })) : {},
};
