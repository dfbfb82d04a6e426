import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { endProgram, startInBackground } from "./start-program";

const SH = { command: "/bin/sh", args: ["-c"] };
/** The child holds the pipe, so `close` comes only once it has ended too. */
const WITH_CHILD = "sleep 600 & echo started; wait";
const stdio = ["ignore", "pipe", "ignore"];

test("ending a program ends what it started", async () => {
  const child = startInBackground(SH, [WITH_CHILD], { env: process.env, stdio });
  await once(child.stdout, "data");
  endProgram(child);
  expect(await once(child, "close")).toEqual([null, "SIGTERM"]);
});

test("so does its time limit", async () => {
  const child = startInBackground(SH, [WITH_CHILD], { env: process.env, stdio, limitMs: 100 });
  expect(await once(child, "close")).toEqual([null, "SIGTERM"]);
});

test.each([
  [":/opt/a:.:bin:/opt/b:", "/opt/a:/opt/b"],
  [".", "/usr/bin:/bin"],
  ["", "/usr/bin:/bin"],
])("a program that is started with the PATH %j searches %j", async (PATH, searched) => {
  const child = startInBackground(SH, ['printf %s "$PATH"'], { env: { PATH }, stdio });
  expect(await text(child.stdout)).toBe(searched);
});
