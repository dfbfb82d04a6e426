import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CODEX_VERSIONS, callTool, FAKE_KEY, quietCodexConfig } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { createMachine, KEY_OR_MASK, scratchFolder, write } from "../testing/machine";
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
    expect(seen).not.toMatch(KEY_OR_MASK);
    for (const secret of [TOKEN, "MINE="]) expect(seen).not.toContain(secret);
    expect(filesHolding(machine.home, FAKE_KEY)).toEqual([]);
  });

  test("a snapshot brings no key back when the user wants login shells", async () => {
    const machine = await machineWithKeys();
    const flags = ["-c", "allow_login_shell=true", "-c", 'shell_environment_policy.set={OWN="kept"}'];
    const seen = await shellEnvironment(machine, [machine.workspace], ...flags);
    expect(seen).toContain("OWN=kept");
    expect(seen).not.toMatch(KEY_OR_MASK);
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
    expect(seen).not.toMatch(KEY_OR_MASK);
    expect(filesHolding(machine.root, token)).toEqual([]);
  });
});

const LONG_KEY = "sk-0123456789abcdef0123";
const SECRETS = { variables: ["A_KEY"], variablesInUse: [], keys: [LONG_KEY], kept: ["KEPT"] };

test.each([
  ["sets no key", "export EDITOR=vi\n", false],
  ["only speaks of one", "# A_KEY is stored\nexport A_KEY=\n", false],
  ["sets one that is exempt", `export KEPT=${LONG_KEY}\n`, false],
  ["leaves a program running", "sleep 15 &\n", false],
  ["exports one", "export A_KEY=x\n", true],
  ["sets one without exporting it", `OTHER=${LONG_KEY}\n`, true],
])("with a profile that %s, the App's login shells are on or off as they must be", async (_, profile, isOff) => {
  const HOME = scratchFolder();
  write(join(HOME, ".profile"), profile);
  const env = { HOME, PATH: process.env.PATH };
  const overrides = await hideSecrets({ env, secrets: SECRETS, loginShells: "off-if-leaking" });
  expect("allow_login_shell" in overrides).toBe(isOff);
});

test("a BASH_ENV or .zshenv that sets no key stays in use", async () => {
  const HOME = scratchFolder();
  write(join(HOME, ".zshenv"), "export EDITOR=vi\n");
  const env = { HOME, PATH: process.env.PATH, BASH_ENV: join(HOME, ".zshenv") };
  const overrides = await hideSecrets({ env, secrets: SECRETS, loginShells: "off" });
  expect(Object.keys(overrides).join()).not.toMatch(/ZDOTDIR|BASH_ENV/);
});

test("with no key anywhere, the shell is left as it is", async () => {
  expect(await hideSecrets({ env: {}, secrets: { ...SECRETS, keys: [] }, loginShells: "off" })).toEqual({});
});
