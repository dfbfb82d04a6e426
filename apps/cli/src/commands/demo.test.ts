import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CODEX_VERSIONS } from "@dragoman/fixtures";
import { isAlive } from "@dragoman/proxy/home";
import { expect, test } from "vitest";
import { createMachine } from "../testing/machine";

test.each(CODEX_VERSIONS)("passes with Codex %s, and uses nothing of the user's", async (version) => {
  const machine = await createMachine(version);
  const { code, stdout } = await machine.run("demo");
  expect(stdout).toMatch(
    /SCRIPTED.*Tool search.*calls read.*calls edit.*Repaired call.*exec_command.*All 3 scenarios passed/s,
  );
  expect(stdout).not.toContain("\x1b");
  expect(code).toBe(0);
  expect(machine.provider.requests).toEqual([]);
  expect(readdirSync(machine.home)).toEqual(["config.toml"]);
  expect(readdirSync(machine.dragomanHome)).toEqual(["config.toml"]);
  expect(readdirSync(machine.env.TMPDIR)).toEqual([]);
});

test("no check passes when Codex finishes its turn without doing the work", async () => {
  const machine = await createMachine();
  machine.replaceCodex(`echo '{"type":"turn.completed"}'`);
  const { code, stdout } = await machine.run("demo");
  expect(stdout).toContain("3 of 3 scenarios failed");
  expect(stdout).not.toContain("✓");
  expect(code).toBe(1);
});

test("shows why Codex failed, as plain text", async () => {
  const machine = await createMachine();
  machine.replaceCodex("printf 'no such flag\\033[2J' >&2; exit 2");
  expect(await machine.run("demo")).toMatchObject({ code: 1, stdout: expect.stringContaining("no such flag\\x1b[2J") });
});

test.each(["INT", "TERM", "HUP"])("SIG%s ends Codex too, and leaves no scratch folder", async (name) => {
  const machine = await createMachine();
  const pidFile = join(machine.root, "pid");
  machine.replaceCodex(`echo $$ >'${pidFile}'; kill -${name} $PPID; exec sleep 60`);
  expect(await machine.run("demo")).toMatchObject({ signal: `SIG${name}` });
  expect(isAlive(Number(readFileSync(pidFile, "utf8")))).toBe(false);
  expect(readdirSync(machine.env.TMPDIR)).toEqual([]);
});
