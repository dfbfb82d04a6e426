import fc from "fast-check";
import { expect, test } from "vitest";
import { chain, createRewriter, EventTooLargeError, formatEvent } from "./index";

const bytes = (text) => new TextEncoder().encode(text);
const mapping = (change) => (next) => ({
  push: (event) => next.push({ ...event, data: change(event.data) }),
  end: () => next.end(),
});
const rewrite = (chunks, stage = chain()) => {
  const rewriter = createRewriter(stage);
  return chunks.map((chunk) => rewriter.push(chunk)).join("") + rewriter.end();
};

test("stages run from left to right", () => {
  const stage = chain(
    mapping((data) => `${data}1`),
    mapping((data) => `${data}2`),
  );
  expect(rewrite([bytes("data: x\n\n")], stage)).toBe("data: x12\n\n");
});

test("a BOM, CRLF, comments and a missing last blank line change nothing, wherever the bytes are cut", () => {
  const stream = bytes("\uFEFFevent: a\r\ndata: héllo 😀\r\n\r\n: ping\r\n\r\ndata: one\r\ndata: two");
  fc.assert(
    fc.property(fc.array(fc.nat(stream.length)), (cuts) => {
      const edges = [0, ...cuts.sort((a, b) => a - b), stream.length];
      const chunks = edges.slice(1).map((edge, at) => stream.subarray(edges[at], edge));
      expect(rewrite(chunks)).toBe("event: a\ndata: héllo 😀\n\ndata: one\ndata: two\n\n");
    }),
  );
});

test("a line break in a field cannot forge an event", () => {
  expect(formatEvent({ event: "a\n\ndata: x", data: "b\r\revent: c" })).toBe(
    "event: a  data: x\ndata: b\ndata: \ndata: event: c\n\n",
  );
});

test("an endless event is refused at the limit", () => {
  const rewriter = createRewriter(chain(), { maxEventLength: 10 });
  expect(() => rewriter.push(bytes("data: 0123456789 0123456789"))).toThrow(EventTooLargeError);
});
