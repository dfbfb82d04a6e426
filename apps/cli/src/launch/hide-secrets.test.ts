import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CODEX_VERSIONS, callTool, FAKE_KEY, quietCodexConfig } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { createMachine, scratchFolder, write } from "../testing/machine";
import { hideSecrets } from "./hide-secrets";

const TOKEN = "token-of-the-shared-proxy-0123456789";

function filesHolding(folder: string, secret: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map((file) => join(file.parentPath, file.name)).filter((path) => readFileSync(path).includes(secret));
}

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  /** Codex's own defaults for the shell, and keys exported by the user's startup files. */
  async function machineWithKeys(settings = {}) {
    const machine = await createMachine(version);
    const config = quietCodexConfig({ features: { shell_snapshot: true }, ...settings, allow_login_shell: undefined });
    write(join(machine.home, "config.toml"), config);
    for (const name of [".profile", ".bashrc"])
      write(join(machine.root, name), `export FAKE_PROVIDER_KEY=${FAKE_KEY}\n`);
    Object.assign(machine.env, { DRAGOMAN_TOKEN: TOKEN, MINE: "private", PLAIN: "visible" });
    return machine;
  }

  async function shellEnvironment(machine, workdirs: string[], ...flags: string[]) {
    const calls = workdirs.map((workdir) => callTool("exec_command", { cmd: "env", workdir }));
    machine.provider.play([...calls, { text: "Done." }]);
    await machine.exec(...flags, "Go.");
    const { results } = machine.provider.requests.at(-1).view;
    expect(results.filter(({ text }) => text.includes("PLAIN=visible"))).toHaveLength(workdirs.length);
    return results.map(({ text }) => text).join("\n");
  }

  test("the shell gets no key from any folder, and the user's exclusions hold", async () => {
    const machine = await machineWithKeys({ shell_environment_policy: { exclude: ["MIN*"] } });
    const seen = await shellEnvironment(machine, [machine.workspace, machine.root]);
    for (const secret of [FAKE_KEY, TOKEN, "MINE="]) expect(seen).not.toContain(secret);
    expect(filesHolding(machine.home, FAKE_KEY)).toEqual([]);
  });

  test("a snapshot brings no key back when the user wants login shells", async () => {
    const machine = await machineWithKeys();
    const flags = ["-c", "allow_login_shell=true", "-c", 'shell_environment_policy.set={OWN="kept"}'];
    const seen = await shellEnvironment(machine, [machine.workspace], ...flags);
    expect(seen).toContain("OWN=kept");
    expect(seen).not.toContain(FAKE_KEY);
  });

  test("shell_keeps lets a key through", async () => {
    const machine = await machineWithKeys();
    const config = join(machine.dragomanHome, "config.toml");
    write(config, `shell_keeps = ["FAKE_PROVIDER_KEY"]\n${readFileSync(config, "utf8")}`);
    expect(await shellEnvironment(machine, [machine.workspace])).toContain(FAKE_KEY);
  });

  test("an MCP server still gets a key that its config asks for", async () => {
    const server = { command: "sh", args: ["-c", 'echo "$FAKE_PROVIDER_KEY" > seen'], env_vars: ["FAKE_PROVIDER_KEY"] };
    const machine = await machineWithKeys({ mcp_servers: { mine: { ...server, required: true } } });
    await machine.exec("Go.");
    expect(machine.readFile("seen")).toBe(`${FAKE_KEY}\n`);
  });

  test("the launch's token is in no argument or variable, and in no file afterwards", async () => {
    const machine = await machineWithKeys();
    const launches = join(machine.dragomanHome, "running");
    let token = "";
    machine.provider.play([
      (view) => {
        token = JSON.parse(readFileSync(join(launches, readdirSync(launches)[0] ?? ""), "utf8")).token;
        return callTool("exec_command", { cmd: "env; ps -ww -o args= -p $PPID" })(view);
      },
      { text: "Done." },
    ]);
    await machine.exec("Go.");
    const seen = machine.provider.requests[1]?.view.results[0]?.text;
    expect(seen).toContain("model_providers.dragoman.auth.args");
    expect(seen).not.toContain(token);
    expect(filesHolding(machine.root, token)).toEqual([]);
  });
});

test("zsh is led away from .zshenv only if that file names a key", () => {
  const folder = scratchFolder();
  const shell = { env: { ZDOTDIR: folder, A_KEY: "x" }, secretVariables: ["A_KEY"], wantsLoginShell: false };
  write(join(folder, ".zshenv"), "export EDITOR=vi\n");
  expect(Object.keys(hideSecrets(shell))).not.toContain("shell_environment_policy.set.ZDOTDIR");
  write(join(folder, ".zshenv"), "export A_KEY=x\n");
  expect(Object.keys(hideSecrets(shell))).toContain("shell_environment_policy.set.ZDOTDIR");
});

test("with no key in the environment, the shell is left as it is", () => {
  expect(hideSecrets({ env: {}, secretVariables: ["A_KEY"], wantsLoginShell: false })).toEqual({});
});
