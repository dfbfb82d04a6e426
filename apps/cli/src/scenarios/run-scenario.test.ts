import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CHAT, createMachine } from "../testing/machine";

test("a scratch run chooses a Windows sandbox, and has a temporary folder under each system's name", async () => {
  const machine = await createMachine();
  const seen = join(machine.root, "seen");
  machine.replaceCodex(`printf '%s\\n' "$TMPDIR" "$TEMP" "$TMP" "$@" > '${seen}'; printf 'one\\r\\ntwo\\r\\n' >&2`);
  const { stdout } = await machine.run("check", CHAT);
  const [temporary, temp, tmp, ...args] = readFileSync(seen, "utf8").split("\n");
  expect(temporary).toContain("dragoman-trial-");
  expect([temp, tmp]).toEqual([temporary, temporary]);
  expect(args.join(" ")).toContain('windows.sandbox="unelevated"');
  expect(stdout).toContain("one\ntwo\n");
});
