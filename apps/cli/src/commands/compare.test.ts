import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { CODEX_VERSIONS, FAKE_KEY_ENV, faults } from "@dragoman/fixtures";
import { expect, test, vi } from "vitest";
import { CHAT, createMachine, RESPONSES, write } from "../testing/machine";

const DONE = { text: "Done." };
const callTool = (name, given) => ({ calls: [{ name, arguments: given }] });
const run = (cmd) => callTool("exec_command", { cmd });
const hasResult = (view) => view.results.length > 0;

/** A repository with a commit, a stash, and changes that are staged, unstaged, untracked and ignored. */
async function createRepository(version?) {
  const machine = await createMachine(version);
  const { workspace } = machine;
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
      cwd: workspace,
      encoding: "utf8",
    });
  const put = (name, text) => write(join(workspace, name), text);
  git("init", "-q");
  for (const name of ["staged", "unstaged", "forced.log"]) put(name, "0\n");
  put("window.ini", "width=800\r\nheight=600\r\n");
  put(".gitignore", "*.log\n");
  git("add", "--force", ".");
  git("commit", "-qm", "Start");
  put("staged", "stashed\n");
  git("stash", "-q");
  put("staged", "1\n");
  git("add", "staged");
  for (const [name, text] of Object.entries({ unstaged: "2\n", untracked: "3\n", "ignored.log": "4\n" }))
    put(name, text);
  const state = () =>
    readdirSync(workspace, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => [parentPath, name, readFileSync(join(parentPath, name), "base64")]);
  /** Each wire's model makes its call, and then answers. */
  const play = (calls) => machine.provider.play((view, { wire }) => (hasResult(view) ? DONE : calls[wire]));
  const compare = async (...args) => JSON.parse((await machine.run("compare", "--json", ...args)).stdout).runs;
  return { ...machine, git, state, play, compare };
}

test.for(CODEX_VERSIONS)("each model works on a copy, and its diff applies (Codex %s)", async (version) => {
  const { run: dragoman, play, state, readFile, workspace } = await createRepository(version);
  const work = "cat staged unstaged untracked ignored.log > sum; echo 1 >> forced.log; sed -i s/800/1024/ window.ini";
  play({ chat: run(`${work}; printf '\\351' > latin`), responses: run(`echo 9 > sum; touch '${workspace}/escaped'`) });
  const before = state();
  const check = "touch made-by-test; echo Checked; test $(wc -l < sum) = 4";
  const { code, stdout, stderr } = await dragoman("compare", "Sum.", "-m", CHAT, "-m", RESPONSES, "--test", check);
  expect([code, state()]).toEqual([0, before]);
  expect(stderr).toMatch(/^This spends tokens: 2 runs of Codex may cost up to \$100.*\[2\/2\] .*: failed/s);
  expect(stdout).toMatch(/^fake-chat\/scripted +yes +unknown +\d+ s +2 +0 +0 +\+7 -1$/m);
  expect(stdout).toMatch(/^fake-responses\/scripted +no .*The test failed\.\n {2}Checked/ms);

  execFileSync("sh", ["-c", /To apply its work: (.*)/.exec(stdout)[1]]);
  expect(["sum", "forced.log", "window.ini", "made-by-test"].map(readFile)).toEqual([
    "1\n2\n3\n4\n",
    "0\n1\n",
    "width=1024\r\nheight=600\r\n",
    undefined,
  ]);
  expect([...readFileSync(join(workspace, "latin"))]).toEqual([0xe9]);
});

test.for(CODEX_VERSIONS)("the test is sandboxed, and sees no key (Codex %s)", async (version) => {
  const { compare, play, workspace } = await createRepository(version);
  play({ chat: DONE });
  const [variable] = Object.keys(FAKE_KEY_ENV);
  const runs = await compare("Go.", "-m", CHAT, "--test", `! touch '${workspace}/escaped' && test -z "$${variable}"`);
  expect(runs).toMatchObject([{ passed: true, diff: null }]);
});

test("failed edits are counted, and a run without a test neither passes nor fails", async () => {
  const { compare, play } = await createRepository();
  const patch = "*** Begin Patch\n*** Update File: staged\n@@\n-absent\n+x\n*** End Patch";
  play({
    chat: callTool("edit", { file_path: "staged", old_string: "absent", new_string: "x" }),
    responses: callTool("apply_patch", { input: patch }),
  });
  const runs = await compare("Go.", "-m", CHAT, "-m", RESPONSES, "--runs", "2");
  expect(runs.map(({ model, run, passed, failed_edits }) => [model, run, passed, failed_edits])).toEqual([
    [CHAT, 1, null, 1],
    [RESPONSES, 1, null, 1],
    [CHAT, 2, null, 1],
    [RESPONSES, 2, null, 1],
  ]);
});

test("a run starts in the user's folder of a linked worktree, with its history and its AGENTS.md", async () => {
  const machine = await createRepository();
  const { git, root, provider, play, env, state } = machine;
  git("worktree", "add", "-q", join(root, "linked"));
  write(join(root, "linked/AGENTS.md"), "Count herons.");
  mkdirSync(join(root, "linked/inner"));
  symlinkSync("../staged", join(root, "linked/inner/link"));
  execFileSync("mkfifo", [join(root, "linked/pipe")]);
  play({ chat: run("pwd; git log --format=%s; readlink link") });
  const before = state();
  const child = machine.start(["compare", "Go.", "-m", CHAT], undefined, join(root, "linked/inner"));
  expect((await child.ended).code).toBe(0);
  expect(provider.requests.at(-1).raw).toMatch(/Count herons.*workspace\/inner\\nStart\\n\.\.\/staged/);
  expect([state(), readdirSync(env.TMPDIR).filter((name) => name.startsWith("dragoman-trial"))]).toEqual([before, []]);
});

test("Ctrl+C shows the runs that have ended, and leaves nothing behind", async () => {
  const { start, provider, play, state, env } = await createRepository();
  play({ chat: run("touch made"), responses: run("sleep 100") });
  const before = state();
  const { child, ended } = start(["compare", "Go.", "-m", CHAT, "-m", RESPONSES]);
  await vi.waitUntil(() => provider.requests.some(({ wire }) => wire === "responses"), 30_000);
  child.kill("SIGINT");
  const { signal, stdout } = await ended;
  expect([signal, state(), stdout.includes(RESPONSES)]).toEqual(["SIGINT", before, false]);
  expect(existsSync(/apply (\S+\.diff)/.exec(stdout)[1])).toBe(true);
  expect(readdirSync(env.TMPDIR).filter((name) => name.startsWith("dragoman-trial"))).toEqual([]);
});

test("DRAGOMAN_MAX_COST bounds all runs together, and a run that it stops is no failure of the model's", async () => {
  const { compare, provider, env, dragomanHome } = await createRepository();
  const config = join(dragomanHome, "config.toml");
  write(config, `${readFileSync(config, "utf8")}\n[providers.fake-chat.price]\ninput = 1000000\noutput = 0\n`);
  env.DRAGOMAN_MAX_COST = "1";
  provider.play(() => DONE);
  const runs = await compare("Go.", "-m", CHAT, "--runs", "5", "--test", "true");
  expect(runs).toMatchObject([
    { passed: true },
    { passed: null, failure: expect.stringContaining("DRAGOMAN_MAX_COST") },
  ]);
  expect([provider.requests.length, runs[0].cost > 1]).toEqual([1, true]);
});

test("with no task, the built-in ones run, and a model with a bad key is asked once", async () => {
  const { run: dragoman, provider } = await createMachine();
  const work = callTool("write", { file_path: "greeting.txt", content: "Good morning" });
  provider.play((view, { wire, raw }) => {
    if (wire === "responses") return faults.httpError(401, "Revoked.");
    if (raw.includes("old.log")) return faults.httpError(402, "Pay.");
    return hasResult(view) ? DONE : work;
  });
  const { code, stdout } = await dragoman("compare", "-m", CHAT, "-m", RESPONSES);
  expect(stdout).toMatch(/^fake-chat\/scripted +1 of 2 .*Failed: new-file-in-folder\n.*refused the API key/ms);
  expect([code, provider.requests.filter(({ wire }) => wire === "responses").length]).toEqual([1, 1]);
});

test.for([
  [["Go.", "-m", CHAT], "copy of your git repository"],
  [["-m", CHAT, "--test", "true"], "--test needs a task"],
  [["Go.", "-m", CHAT, "--test", " "], "--test is empty"],
  [[" ", "-m", CHAT], "The task is empty"],
  [["-m", CHAT, "-m", "nowhere/m"], "nowhere"],
  [["-m", CHAT, "--runs", "0"], "from 1 to 100"],
])("%j is refused before anything is spent", async ([args, words]) => {
  const { run: dragoman, provider } = await createMachine();
  const { code, stderr } = await dragoman("compare", ...args);
  expect([code, stderr, provider.requests]).toEqual([1, expect.stringContaining(words), []]);
});

test("nothing is spent where the sandbox cannot start", async () => {
  const machine = await createMachine();
  machine.replaceCodex("echo 'No namespaces.' >&2; exit 1");
  expect((await machine.run("compare", "-m", CHAT)).stderr).toMatch(/sandbox cannot start.*No namespaces/s);
});

test("a repository that a model starts in a folder is in the diff as files", async () => {
  const { run: dragoman, play, readFile } = await createRepository();
  const commit = "git add .; git -c user.name=T -c user.email=t@example.com commit -qm One";
  play({ chat: run(`git init -q new; cd new; echo 1 > 'a "é" b'; ${commit}; git init -q inner; echo 2 > inner/c`) });
  const { stdout, stderr } = await dragoman("compare", "Go.", "-m", CHAT);
  expect(stderr).not.toContain("git failed");
  execFileSync("sh", ["-c", /To apply its work: (.*)/.exec(stdout)[1]]);
  expect(['new/a "é" b', "new/inner/c"].map(readFile)).toEqual(["1\n", "2\n"]);
});

test("a submodule's files are in the diff, even those that the project around it ignores", async () => {
  const { run: dragoman, play, readFile, git, root, workspace, state } = await createRepository();
  git("clone", "-q", ".", join(root, "library"));
  git("-c", "protocol.file.allow=always", "submodule", "add", "-q", join(root, "library"), "vendor/library");
  write(join(workspace, ".gitignore"), "vendor\n");
  rmSync(join(workspace, "vendor/library/unstaged"));
  play({ chat: run("echo 1 >> vendor/library/staged") });
  const before = state();
  const { stdout, stderr } = await dragoman("compare", "Go.", "-m", CHAT);
  expect([stderr, state()]).toEqual([expect.not.stringContaining("git failed"), before]);
  execFileSync("sh", ["-c", /To apply its work: (.*)/.exec(stdout)[1]]);
  expect(readFile("vendor/library/staged")).toBe("0\n1\n");
});

test.for(CODEX_VERSIONS)("no hook runs, and the user's skills are not sent (Codex %s)", async (version) => {
  const { compare, play, env, root, workspace, provider } = await createRepository(version);
  write(join(env.HOME, ".gitconfig"), "[core]\nhooksPath = hooks\n");
  write(
    join(env.HOME, ".agents/skills/herons/SKILL.md"),
    "---\nname: herons\ndescription: Counts herons.\n---\nCount.\n",
  );
  write(join(workspace, "hooks/post-index-change"), `#!/bin/sh\ntouch '${root}/hooked'\n`);
  chmodSync(join(workspace, "hooks/post-index-change"), 0o755);
  play({ chat: run("touch made") });
  expect(await compare("Go.", "-m", CHAT)).toMatchObject([{ steps: 2 }]);
  expect([existsSync(join(root, "hooked")), provider.requests[0].raw.includes("herons")]).toEqual([false, false]);
});

test("a run that the provider ends halfway is no failure of the model's", async () => {
  const { compare, provider } = await createRepository();
  provider.play((view) => (hasResult(view) ? faults.httpError(402, "Pay.") : run("touch made")));
  expect(await compare("Go.", "-m", CHAT, "--runs", "2", "--test", "false")).toMatchObject([
    { passed: null, diff: expect.any(String) },
  ]);
});

test("a run that uses up its own limit has failed, and the next one starts", async () => {
  const { compare, play, dragomanHome } = await createRepository();
  const config = join(dragomanHome, "config.toml");
  const more = "[providers.fake-chat.price]\ninput = 100000\noutput = 0\n[limits]\nper_message = 1\n";
  write(config, `${readFileSync(config, "utf8")}\n${more}`);
  play({ chat: run("touch made") });
  const stopped = { passed: false, failure: expect.stringContaining("[limit_reached]") };
  expect(await compare("Go.", "-m", CHAT, "--runs", "2", "--test", "false")).toMatchObject([stopped, stopped]);
});
