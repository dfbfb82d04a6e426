import { expect, test } from "vitest";
import { textContent, textOf } from "../model/conversation";
import { readableOutput } from "./command-output";

const HEADER = "Chunk ID: 1\nWall time: 0.1 seconds\nProcess exited with code 0\nOutput:\n";
const RED = "\u001b[31mred\u001b[0m";

function shown(output, cmd = "make") {
  const call = { name: "exec_command", arguments: JSON.stringify({ cmd }) };
  return textOf(readableOutput(textContent(HEADER + output), call)).slice(HEADER.length);
}

test.each([
  [`${RED}\r\nplain\r\n`, /^red\r\nplain\r\n$/],
  ["1%\r50%\r100%\r\ndone\n", /^100%\ndone\n\[.*redrawn.*\]$/],
  ["1%\u001b[2K\u001b[1G100%\r   \r", /^100%\n\[.*redrawn.*\]$/],
  ["\rready\r", /^ready$/],
])("%j is shown as on a screen", (output, expected) => {
  expect(shown(output)).toMatch(expected);
});

test.each(["cat a", "cd b && sed -n 1,9p a", "/bin/cat a | head", "git diff a", "Get-Content a"])(
  "%s keeps every byte",
  (cmd) => expect(shown(`${RED}\ra\r\n`, cmd)).toBe(`${RED}\ra\r\n`),
);

test.each(["npm test | tail -9", "rg --color=always a"])("%s loses its colours", (cmd) => {
  expect(shown(RED, cmd)).toBe("red");
});

test("a result that is not a command's stays", () => {
  const result = textContent(`1\t${RED}\r`);
  expect(readableOutput(result, { name: "read" })).toBe(result);
});

const cut = (head, tail, total) =>
  `Warning: truncated output (original token count: 99)\nTotal output lines: ${total}\n\n${head}…9 tokens truncated…${tail}`;

test.each([
  [cut("a\nb\nc", "x\ny\nz\n", 26), /^a\nb\n\[Lines 3 to 24 of 26 are left out, .* 3 tokens.*\]\ny\nz\n$/],
  [cut("a\nb\n", "\ny\nz", 26), /^a\nb\n\[Lines 3 to 24 of 26 .*\]\ny\nz$/],
  [cut("abc", "xyz\n", 1), /^abc\n\[Line 1 of 1 is left out in part.*\]\nxyz\n$/],
  [cut(`…1 tokens truncated…\n${"b".repeat(76)}`, `${"y".repeat(99)}\nz`, 9), /^…1 .*\n\[Lines 2 to 8 /],
  ["a\n…9 tokens truncated…\nb", /^a\n…9 tokens truncated…\nb$/],
])("a cut names the lines that are gone %#", (output, expected) => {
  expect(shown(output)).toMatch(expected);
});
