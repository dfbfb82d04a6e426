import { cpSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { CODEX_VERSIONS } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { createMachine, MAIN, scratchFolder } from "../testing/machine";

test("stdio, a leading -- and the exit code pass through", async () => {
  const machine = await createMachine();
  machine.replaceCodex('cat; while [ "$1" != -- ]; do shift; done; printf "<%s>" "$@" >&2; exit 7');
  const { child, ended } = machine.start(["codex", "--", "-h", "a 'b' $c", ""]);
  child.stdin.end("typed");
  expect(await ended).toMatchObject({ code: 7, stdout: "typed", stderr: "<--><-h><a 'b' $c><>" });
});

test("says how to resume after the terminal UI, and adds nothing to a batch run", async () => {
  const machine = await createMachine();
  machine.replaceCodex("true");
  expect((await machine.run("codex", "Go.")).stderr).toContain("dragoman codex resume");
  expect(await machine.exec("Go.")).toMatchObject({ code: 0, stdout: "", stderr: "" });
});

test.each(["SIGINT", "SIGTERM", "SIGHUP"] as const)("%s ends Codex and then us, with no token left", async (signal) => {
  const machine = await createMachine();
  machine.replaceCodex("echo ready; exec cat");
  const { child, printed, ended } = machine.start(["codex"]);
  await printed(/ready/);
  expect(readdirSync(join(machine.dragomanHome, "running"))).toHaveLength(1);
  child.kill(signal);
  expect(await ended).toMatchObject({ signal });
  expect(readdirSync(join(machine.dragomanHome, "running"))).toEqual([]);
});

test("a Codex that handles a signal decides how the run ends", async () => {
  const machine = await createMachine();
  machine.replaceCodex("trap 'exit 3' INT; echo ready; read line");
  const { child, printed, ended } = machine.start(["codex"]);
  await printed(/ready/);
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ code: 3 });
});

test.each(CODEX_VERSIONS)("interrupting Codex %s hangs up on the provider", async (version) => {
  const machine = await createMachine(version);
  const { child, ended } = machine.start(["codex", "exec", "--skip-git-repo-check", "Go."]);
  child.stdin.end();
  machine.provider.play([{ handle: () => void child.kill("SIGINT") }]);
  expect((await ended).code).not.toBe(0);
  expect(machine.provider.requests).toHaveLength(1);
  await machine.provider.requests[0]?.closed;
});

test.each(CODEX_VERSIONS)("when we are killed, Codex %s lets go of the caller's pipes", async (version) => {
  const machine = await createMachine(version);
  // Without the proxy it would go on trying for longer than the test may take.
  const patience = ["-c", "model_providers.dragoman.stream_max_retries=100"];
  const { child, ended } = machine.start(["codex", "exec", ...patience, "--skip-git-repo-check", "Go."]);
  child.stdin.end();
  machine.provider.play([{ handle: () => void child.kill("SIGKILL") }]);
  expect(await ended).toMatchObject({ signal: "SIGKILL" });
});

test("so does one behind a wrapper, even if both ignore the request to end", async () => {
  const machine = await createMachine();
  machine.replaceCodex("trap '' TERM; sh -c 'sleep 0.2; echo ready; exec sleep 100'; echo survived");
  const { child, printed, ended } = machine.start(["codex"]);
  await printed(/ready/);
  child.kill("SIGKILL");
  expect(await ended).toMatchObject({ signal: "SIGKILL", stdout: "ready\n" });
});

test("with no Codex on PATH, a checkout uses its own and an install says how to get one", async () => {
  const machine = await createMachine();
  const install = scratchFolder();
  machine.env.PATH = install;
  expect((await machine.run("codex", "--version")).stdout).toContain(CODEX_VERSIONS[0]);

  cpSync(dirname(MAIN), install, { recursive: true });
  for (const command of ["codex", "demo"]) {
    const run = await machine.start([command], join(install, "main.js")).ended;
    expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining("npm install -g @openai/codex") });
  }
});
