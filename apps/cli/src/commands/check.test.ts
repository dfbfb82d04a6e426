import { join } from "node:path";
import { CODEX_VERSIONS, faults } from "@dragoman/fixtures";
import { expect, onTestFinished, test } from "vitest";
import { CHECK_SCENARIOS, CHILD } from "../scenarios/scenarios";
import { startScriptedModel } from "../scenarios/scripted-model";
import { CHAT, createMachine, write } from "../testing/machine";

test.each([
  ...CODEX_VERSIONS.map((version) => [version, "replace", "edit"]),
  [CODEX_VERSIONS[0], "patch", "apply_patch"],
])("a model that does everything passes every check (Codex %s, %s)", async (version, editTools, tool) => {
  const machine = await createMachine(version);
  const model = await startScriptedModel([...CHECK_SCENARIOS, CHILD]);
  onTestFinished(model.close);
  write(
    join(machine.dragomanHome, "config.toml"),
    `discover = false\n[providers.p]\nbase_url = "${model.baseUrl}"\nimages = true\nedit_tools = "${editTools}"`,
  );
  const { code, stdout, stderr } = await machine.run("check", "p/m");
  expect(stderr).toMatch(/^This spends tokens/);
  expect(stdout).toMatch(/^Shell +pass +[\d.]+ s +200 \/ 20 +1 +0$/m);
  expect([code, stdout.match(/ pass /g).length]).toEqual([0, 7]);
  expect(model.exchanges.flatMap(({ reply }) => reply.calls ?? []).map(({ name }) => name)).toContain(tool);
});

test("a model that only talks fails every check", async () => {
  const machine = await createMachine();
  const { code, stdout } = await machine.run("check", CHAT, "--json");
  expect([code, JSON.parse(stdout).map(({ result }) => result)]).toEqual([1, Array(7).fill("fail")]);
});

test("a bad key is said once, and ends the run", async () => {
  const machine = await createMachine();
  machine.provider.play([faults.httpError(401, "Revoked.")]);
  expect((await machine.run("check", CHAT)).stdout).toMatch(/Edit +skip.*Shell: .*refused the API key/s);
  expect(machine.provider.requests).toHaveLength(1);
});
