import { expect, test } from "vitest";
import { printable } from "./output";

test("CRLF is a line break, but a lone CR may not overwrite the line", () => {
  expect(printable("one\r\ntwo\rthree\r\n")).toBe("one\ntwo\\x0dthree\n");
});
