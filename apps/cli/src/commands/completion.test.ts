import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import which from "which";
import { CHAT, createMachine, MAIN, scratchFolder, write } from "../testing/machine";

const ODD_NAMES = ["m$(touch ran)", "m`touch ran`", "m;touch ran", "m*", "m\nline", "m\u001b[2J"];

async function user() {
  const machine = await createMachine();
  const config = join(machine.dragomanHome, "config.toml");
  const tables = ["m:8b", ...ODD_NAMES].map((id) => `[providers.fake-chat.models.${JSON.stringify(id)}]`);
  write(config, `${readFileSync(config, "utf8")}\n${tables.join("\n")}\n[routes.cheap]\nmodels = ["${CHAT}"]\n`);
  write(join(machine.binFolder, "dragoman"), `#!/bin/sh\nexec "${process.execPath}" "${MAIN}" "$@"\n`, 0o755);
  async function offered(...words) {
    const { stdout } = await machine.run("complete", "--", ...words);
    return stdout
      .split("\n")
      .slice(0, -2)
      .map((line) => line.split("\t")[0]);
  }
  return { ...machine, config, offered };
}

test("offers commands, options, providers and plain model names, and asks no server", async () => {
  const { offered, provider } = await user();
  expect(await offered("comp")).toEqual(["compare", "completion"]);
  expect(await offered("completion", "f")).toEqual(["fish"]);
  expect(await offered("team", "re")).toEqual(["revoke"]);
  expect(await offered("add", "deeps")).toEqual(["deepseek"]);
  expect(await offered("remove", "fake-c")).toEqual(["fake-chat"]);
  expect(await offered("check", "ch")).toEqual(["cheap"]);
  expect(await offered("exec", "--model=ch")).toEqual(["cheap"]);
  expect(await offered("codex", "resume", "--last", "-m", "fake-chat/")).toEqual([CHAT, "fake-chat/m:8b"]);
  expect(provider.requests).toEqual([]);
});

test("model names load neither the server nor its HTTP client, which would make Tab slow", async () => {
  const { env, offered } = await user();
  const coverage = scratchFolder();
  env.NODE_V8_COVERAGE = coverage;
  expect(await offered("check", "ch")).toEqual(["cheap"]);
  const { result } = JSON.parse(readFileSync(join(coverage, readdirSync(coverage)[0]), "utf8"));
  const files = result
    .filter(({ url }) => url.startsWith("file:"))
    .map(({ url }) => readFileSync(new URL(url), "utf8"));
  expect(["favourites", "FST_ERR_", "llhttp"].filter((mark) => files.join("").includes(mark))).toEqual(["favourites"]);
});

test("a broken config puts nothing on the line", async () => {
  const { config, run } = await user();
  write(config, "discovr = false");
  expect(await run("complete", "--", "check", "")).toMatchObject({ code: 0, stdout: ":4\n", stderr: "" });
});

const BASH = `eval "$(dragoman completion bash)"; COMP_LINE=$LINE COMP_POINT=\${#LINE}; _dragoman dragoman 8; echo "\${COMPREPLY[@]}"`;
/** Stand-ins for zsh's own functions, which work only in its line editor. `_describe` takes a bare colon for a name's end. */
const ZSH = `compdef() {}; compset() {}; _describe() { print -r -- \${(P)2} }; source <(dragoman completion zsh)
words=(\${(z)LINE}); CURRENT=$#words; _dragoman`;
const FISH = 'dragoman completion fish | source; complete --do-complete "$LINE"';
const POWERSHELL =
  "dragoman completion powershell | Out-String | Invoke-Expression; (TabExpansion2 $env:LINE $env:LINE.Length).CompletionMatches.ListItemText";

test.for([
  ["bash", BASH, "8b"],
  ["zsh", ZSH, "fake-chat/m\\:8b"],
  ["fish", FISH, "fake-chat/m:8b"],
  ["pwsh", POWERSHELL, "fake-chat/m:8b"],
])(
  "%s completes a name with a colon, and runs nothing that is on the line",
  async ([name, script, expected], { skip }) => {
    const shell = which.sync(name, { nothrow: true });
    if (!shell && (!process.env.CI || name === "fish")) skip();
    const { env, workspace } = await user();
    const LINE = 'dragoman codex "$(touch ran)" "a’;New-Item(’ran’);’b" -m fake-chat/m:8';
    const { stdout, stderr } = spawnSync(shell, ["-c", script], {
      env: { ...env, LINE },
      cwd: workspace,
      encoding: "utf8",
    });
    expect(stdout.trim(), stderr).toBe(expected);
    expect(existsSync(join(workspace, "ran"))).toBe(false);
  },
);
