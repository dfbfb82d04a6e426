import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CODEX_VERSIONS, callTool, quietCodexConfig } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { createDesktop } from "../install/testing/desktop";
import { CHAT, createMachine, RESPONSES, write } from "../testing/machine";

function dropDefault({ dragomanHome }) {
  const config = join(dragomanHome, "config.toml");
  write(config, readFileSync(config, "utf8").replace(/^default_model.*/m, ""));
}

describe("with several providers and no model chosen", () => {
  test("a launch lists the choices and stops, even after one with -m", async () => {
    const machine = await createMachine();
    dropDefault(machine);
    await machine.exec("-m", RESPONSES, "Go.");
    const run = await machine.exec("Go.");
    expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining(`  ${CHAT}\n  ${RESPONSES}`) });
    expect(machine.asked()).toEqual([RESPONSES]);
    expect((await machine.run("models")).stdout).not.toContain("(default)");
    expect((await machine.run("doctor")).stdout).toContain("None is chosen");
  });

  test("install changes nothing", async () => {
    const desktop = await createDesktop();
    dropDefault(desktop);
    const before = desktop.readConfig();
    expect(await desktop.run("install", "--yes")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("--model"),
    });
    expect(desktop.readConfig()).toBe(before);
  });
});

test("doctor and models name the model that /model saved", async () => {
  const machine = await createMachine();
  write(join(machine.home, "dragoman.config.toml"), `model = "${RESPONSES}"\n`);
  expect((await machine.run("models")).stdout.match(/\S+ \(default\)/g)).toEqual([`${RESPONSES} (default)`]);
  expect((await machine.run("doctor")).stdout).toContain(`The default is ${RESPONSES}, from`);
});

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  test("compacts in time, whatever window and limit its config gives", async () => {
    const machine = await createMachine(version);
    const settings = { model_context_window: 1_000_000, model_auto_compact_token_limit: 900_000 };
    write(join(machine.home, "config.toml"), quietCodexConfig(settings));
    const nearlyFull = (view) => ({ ...callTool("exec_command", { cmd: "true" })(view), usage: { input: 195_000 } });
    machine.provider.play([nearlyFull, { text: "Summary: herons." }, { text: "Done." }]);
    await machine.exec("Go.");
    expect(machine.provider.requests.at(-1).raw).toContain("Summary: herons.");
  });

  test("the header of exec names the effort that is sent", async () => {
    const machine = await createMachine(version);
    const config = join(machine.dragomanHome, "config.toml");
    write(config, readFileSync(config, "utf8").replace("images = true", 'efforts = ["low", "high"]'));
    const shownAndSent = async (...args) => {
      const { stderr } = await machine.exec(...args, "Go.");
      return [/reasoning effort: (\w+)/.exec(stderr)?.[1], machine.provider.requests.at(-1).body.reasoning_effort];
    };
    expect(await shownAndSent()).toEqual(["high", "high"]);
    expect(await shownAndSent("-c", "model_reasoning_effort=none")).toEqual(["low", "low"]);
    write(join(machine.home, "config.toml"), quietCodexConfig({ model_reasoning_effort: "low" }));
    expect(await shownAndSent()).toEqual(["low", "low"]);
  });

  test("an effort of none holds only for the model that it was saved with", async () => {
    const machine = await createMachine(version);
    const config = join(machine.dragomanHome, "config.toml");
    write(config, readFileSync(config, "utf8").replace("images = true", 'efforts = ["none", "high"]'));
    const effortWith = async (saved, ...args) => {
      write(join(machine.home, "dragoman.config.toml"), `model = "${saved}"\nmodel_reasoning_effort = "none"\n`);
      await machine.exec("-m", CHAT, ...args, "Go.");
      return machine.provider.requests.at(-1).body.reasoning_effort;
    };
    expect(await effortWith(RESPONSES)).toBe("high");
    expect(await effortWith(CHAT)).toBe("none");
    expect(await effortWith(RESPONSES, "-c", "model_reasoning_effort=none")).toBe("none");
  });
});

test("a limit on tool output that was set for a larger model is lowered", async () => {
  const machine = await createMachine();
  write(join(machine.home, "config.toml"), quietCodexConfig({ model: "gpt-5.5", tool_output_token_limit: 500_000 }));
  machine.replaceCodex('echo "$@"');
  expect((await machine.exec("Go.")).stdout).toContain("tool_output_token_limit=50000 ");
});

test("install sets aside an effort of none that was saved for another model", async () => {
  const desktop = await createDesktop();
  const original = quietCodexConfig({ model: "gpt-4.1", model_reasoning_effort: "none" });
  write(desktop.config, original);
  await desktop.install();
  expect(desktop.readConfig()).not.toMatch(/^model_reasoning_effort/m);
  await desktop.run("uninstall", "--yes");
  expect(desktop.readConfig()).toMatch(/^model_reasoning_effort = "none"/m);
});
