import { chmodSync, mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { CODEX_VERSIONS, callTool, FAKE_KEY, quietCodexConfig } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import which from "which";
import { createDesktop } from "../install/testing/desktop";
import { KEY_OR_MASK, write } from "../testing/machine";

const USUAL = `export FAKE_PROVIDER_KEY=${FAKE_KEY}\n`;
const RENAMED = `export MY_OWN_NAME=${FAKE_KEY}\n`;
const hasZsh = which.sync("zsh", { nothrow: true }) !== null || process.env.CI;
const hasPowerShell = which.sync("pwsh", { nothrow: true }) !== null || process.env.CI;

const CASES = [
  { name: ".bash_profile", shell: "bash", files: { ".bash_profile": USUAL + RENAMED } },
  { name: ".bashrc, by way of a snapshot", shell: "bash", files: { ".bashrc": USUAL + RENAMED } },
  { name: "BASH_ENV", shell: "bash", files: { keys: RENAMED }, env: { BASH_ENV: "$HOME/keys" } },
  {
    name: ".bashrc, over SSH",
    shell: "bash",
    files: { ".bashrc": USUAL },
    env: { SSH_CLIENT: "127.0.0.1 1 22" },
  },
  { name: ".zprofile", shell: "zsh", files: { ".zprofile": USUAL } },
  { name: "a file that .zshenv reads", shell: "zsh", files: { ".zshenv": ". ~/keys\n", keys: USUAL + RENAMED } },
].filter(({ shell }) => shell !== "zsh" || hasZsh);

test.skipIf(!hasZsh)("install looks at ~/.zshenv even from a terminal in which that file has set ZDOTDIR", async () => {
  const desktop = await createDesktop();
  write(join(desktop.root, ".zshenv"), `export ZDOTDIR=~/zsh\n${USUAL}`);
  desktop.env.ZDOTDIR = join(desktop.root, "zsh");
  expect(await desktop.install()).toContain('ZDOTDIR = "/dev/null"');
});

const SNAPSHOT_CASES = [
  { name: ".zshrc", files: { ".zshrc": USUAL } },
  { name: ".bashrc", files: { ".bashrc": RENAMED } },
  { name: "a ZDOTDIR that .zprofile sets", files: { ".zprofile": "ZDOTDIR=~/zsh\n", "zsh/.zshrc": RENAMED } },
  { name: "a .zshrc that leaves for tmux", files: { ".zshrc": `[[ -o interactive ]] && exec true\n${USUAL}` } },
  { name: "an alias", files: { ".zshrc": `alias ask='KEY=${FAKE_KEY} llm'\n` } },
  { name: "a function", files: { ".bashrc": `ask() {\n  llm --key ${FAKE_KEY}\n}\n` } },
];

/** A desktop on which Codex's login shells and snapshots are on, and the key is only stored. */
async function desktopWith(files: Record<string, string>, version?) {
  const desktop = await createDesktop(version);
  write(desktop.config, quietCodexConfig({ features: { shell_snapshot: true }, allow_login_shell: undefined }));
  write(join(desktop.dragomanHome, "keys.json"), JSON.stringify({ version: 1, keys: { "fake-chat": FAKE_KEY } }));
  for (const [name, text] of Object.entries(files)) write(join(desktop.root, name), text);
  desktop.env.FAKE_PROVIDER_KEY = undefined;
  return desktop;
}

describe.skipIf(!hasZsh)("shell snapshots", () => {
  test.each(SNAPSHOT_CASES)("install turns them off, and keeps login shells, for a key in $name", async ({ files }) => {
    const desktop = await desktopWith(files);
    expect(await desktop.install()).toContain("Shell snapshots are turned off");
    expect(desktop.readConfig()).toContain("shell_snapshot = false");
    expect(desktop.readConfig()).not.toMatch(/allow_login_shell|dragoman_definitions/);
  });

  test("stay on if no key would be in them", async () => {
    const desktop = await desktopWith({ ".zshrc": "alias l=ls\n", ".bashrc": "export EDITOR=vi\n" });
    await desktop.install();
    expect(desktop.readConfig()).toContain("shell_snapshot = true");
  });

  test("Codex 0.144 writes a key to one, until install is run again", async () => {
    const desktop = await desktopWith({}, "0.144.0");
    async function readSnapshots() {
      // Codex deletes its snapshot when it ends.
      const cmd = 'cat "$CODEX_HOME"/shell_snapshots/* | grep MY_OWN_NAME';
      const wait = 'for i in $(seq 30); do ls "$CODEX_HOME"/shell_snapshots/*.sh && break; sleep 0.1; done';
      desktop.provider.play([callTool("exec_command", { cmd: `${wait}; ${cmd}` }), { text: "Done." }]);
      await desktop.codex("Go.");
      return desktop.provider.requests.at(-1).view.results[0].text;
    }
    await desktop.install();
    for (const name of [".zshrc", ".bashrc"]) write(join(desktop.root, name), RENAMED);
    expect(await readSnapshots()).toMatch(KEY_OR_MASK);
    await desktop.install();
    expect(await readSnapshots()).not.toMatch(KEY_OR_MASK);
  });
});

test.each(["launch", "install"])("after %s, a snapshot that login shells need is for the user alone", async (way) => {
  const desktop = await desktopWith({ ".bash_profile": USUAL, ".zprofile": USUAL }, "0.144.0");
  write(desktop.config, quietCodexConfig({ features: { shell_snapshot: true }, allow_login_shell: true }));
  const folder = join(desktop.home, "shell_snapshots");
  mkdirSync(folder);
  chmodSync(folder, 0o755);
  const cmd =
    'for i in $(seq 50); do grep -l FAKE_PROVIDER_KEY "$CODEX_HOME"/shell_snapshots/*.sh && break; sleep 0.1; done';
  desktop.provider.play([callTool("exec_command", { cmd }), { text: "Done." }]);

  if (way === "install") await desktop.install();
  await (way === "install" ? desktop.codex("Go.") : desktop.exec("Go."));
  expect(desktop.provider.requests.at(-1).view.results[0].text).toMatch(/^\/.*shell_snapshots.*\.sh$/m);
  expect(statSync(folder).mode & 0o777).toBe(0o700);
});

test.skipIf(!hasPowerShell)("a key does not come back from a PowerShell profile after install", async () => {
  const desktop = await desktopWith({ ".config/powershell/profile.ps1": `$env:MY_OWN_NAME = '${FAKE_KEY}'\n` });
  Object.assign(desktop.env, { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" });
  await desktop.install();
  expect(desktop.readConfig()).toContain("allow_login_shell = false");
  const call = callTool("exec_command", { cmd: "'<' + $env:MY_OWN_NAME + '>'", shell: "pwsh" });
  desktop.provider.play([call, { text: "Done." }]);
  await desktop.codex("Go.");
  expect(desktop.provider.requests.at(-1).view.results[0].text).toContain("<>");
});

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  describe.each(["launch", "install"])("%s", (way) => {
    test.each(CASES)("a key that is only stored does not come back from $name", async ({ shell, files, env }) => {
      const desktop = await desktopWith(files, version);
      Object.assign(desktop.env, env);
      const calls = [desktop.workspace, desktop.root].flatMap((workdir) =>
        [{}, { login: false }].map((more) => callTool("exec_command", { cmd: "env", shell, workdir, ...more })),
      );
      desktop.provider.play([...calls, { text: "Done." }]);

      if (way === "install") await desktop.install();
      await (way === "install" ? desktop.codex("Go.") : desktop.exec("Go."));
      const seen = desktop.provider.requests.at(-1).view.results.map(({ text }) => text);
      expect(seen.filter((text) => text.includes("CODEX_HOME="))).toHaveLength(calls.length);
      expect(seen.join()).not.toMatch(KEY_OR_MASK);
    });
  });
});
