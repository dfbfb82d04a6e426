import { execSync } from "node:child_process";
import { appendFileSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { CODEX_VERSIONS } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { readArguments } from "../codex/arguments";
import { CHAT, createMachine, RESPONSES, scratchFolder, write } from "../testing/machine";
import { readLayers, userSetting } from "./layers";

const trust = (path, level = "trusted") => `[projects."ROOT${path}"]\ntrust_level = "${level}"\n`;

/** Each project's file names its own folder as the model. */
function createProjects() {
  const root = scratchFolder();
  const commit = "git -c user.name=test -c user.email=test@example.com commit -q --allow-empty -m first";
  execSync(`git init -q p && cd p && ${commit} && git worktree add -q ../tree && git init -q nested`, { cwd: root });
  for (const folder of ["p", "p/sub", "p/nested", "tree", "copy", "hg"]) {
    write(join(root, folder, ".codex/config.toml"), `model = "${folder}"`);
  }
  for (const folder of ["p/bare", "hg/.hg", "hg/bare"]) mkdirSync(join(root, folder));
  write(join(root, "copy/.git"), readFileSync(join(root, "tree/.git"), "utf8"));
  symlinkSync("p", join(root, "link"));
  return root;
}

test.each([
  ["no entry", "", "p", [], undefined],
  ["a trusted root", trust("/p"), "p/bare", [], "p"],
  ["an untrusted root", trust("/p", "untrusted"), "p", [], undefined],
  ["a trusted parent", trust(""), "p", [], undefined],
  ["a trailing slash", trust("/p/"), "p", [], undefined],
  ["a subfolder", trust("/p"), "p/sub", [], "p/sub"],
  ["an untrusted subfolder", trust("/p") + trust("/p/sub", "untrusted"), "p/sub", [], "p"],
  ["only a subfolder trusted", trust("/p/bare"), "p/bare", [], undefined],
  ["a repository inside", trust("/p"), "p/nested", [], undefined],
  ["a worktree", trust("/p"), "tree", [], "tree"],
  ["a folder that claims to be a worktree", trust("/p"), "copy", [], undefined],
  ["a link", trust("/p"), "link", [], "p"],
  ["another root marker", `project_root_markers = [".hg"]\n${trust("/hg")}`, "hg/bare", [], "hg"],
  ["no root marker", `project_root_markers = []\n${trust("/p")}`, "p/bare", [], undefined],
  ["trust by -c", "", "p", ["-c", 'projects.ROOT/p.trust_level="trusted"'], "p"],
  ["distrust by -c", trust("/p"), "p", ["-c", 'projects={"ROOT/p"={trust_level="untrusted"}}'], undefined],
  ["trust in a profile", "", "p", ["-p", "trusting"], "p"],
  ["an ignored config", trust("/p"), "p", ["--ignore-user-config"], undefined],
])("with %s, a project's file counts as it does for Codex", (_name, config, folder, args, model) => {
  const root = createProjects();
  const placed = (text) => text.replaceAll("ROOT", root);
  write(join(root, "home/config.toml"), placed(config));
  write(join(root, "home/trusting.config.toml"), placed(trust("/p")));
  const invocation = readArguments(["exec", "-C", join(root, folder), ...args.map(placed)]);
  expect(userSetting(readLayers(invocation, { CODEX_HOME: join(root, "home") }), "model")).toBe(model);
});

// Codex 0.144 trusts a project by itself as it starts a thread that may write there.
test.each(CODEX_VERSIONS)("on Codex %s, a project chooses the provider only once it is trusted", async (version) => {
  const machine = await createMachine(version);
  const config = join(machine.dragomanHome, "config.toml");
  write(config, `default_model = "${CHAT}"\n${readFileSync(config, "utf8").replace(/^default_model.*/m, "")}`);
  execSync("git init -q", { cwd: machine.workspace });
  write(join(machine.workspace, ".codex/config.toml"), `model = "${RESPONSES}"\nreview_model = "${RESPONSES}"`);
  const codexConfig = join(machine.home, "config.toml");
  const before = readFileSync(codexConfig, "utf8");
  for (const args of [["Go."], ["review", "Look."]]) {
    await machine.exec(...args);
    write(codexConfig, before);
  }
  appendFileSync(codexConfig, trust("").replace("ROOT", machine.workspace));
  await machine.exec("Go.");
  expect(machine.asked()).toEqual([CHAT, CHAT, RESPONSES]);
});
