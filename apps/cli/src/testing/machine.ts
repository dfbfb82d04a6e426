import { type ChildProcessWithoutNullStreams, type StdioOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  type CodexVersion,
  createCodexSandbox,
  dragomanConfig,
  FAKE_KEY,
  FAKE_KEY_ENV,
  fakeModel,
  startFakeProvider,
} from "@dragoman/fixtures";
import { onTestFinished } from "vitest";

export const MAIN = fileURLToPath(new URL("../../dist/main.js", import.meta.url));
const NODE_OPTIONS = `--import=${new URL("../../../../tooling/no-outside-hosts.mjs", import.meta.url)}`;
export const CHAT = fakeModel("chat");
export const RESPONSES = fakeModel("responses");
/** A key that reaches the model's shell comes to the provider as a mask. */
export const KEY_OR_MASK = new RegExp(`${FAKE_KEY}|dragoman-hidden-key-`);

export function write(path: string, text: string, mode?: number) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode });
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "dragoman-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A user's machine for one test: Codex on PATH, two fake providers in the config, and the built command. */
export async function createMachine(version?: CodexVersion) {
  const sandbox = createCodexSandbox(version);
  // A proxy that was stopped may still be saving its failures here, so the removal must be able to start over.
  onTestFinished(() => rm(sandbox.root, { recursive: true, force: true, maxRetries: 10 }));
  const provider = await startFakeProvider();
  onTestFinished(provider.close);
  const dragomanHome = join(sandbox.root, "dragoman");
  write(join(dragomanHome, "config.toml"), dragomanConfig(provider, { wires: ["chat", "responses"] }));
  const env: NodeJS.ProcessEnv = { ...sandbox.env, ...FAKE_KEY_ENV, DRAGOMAN_HOME: dragomanHome, NODE_OPTIONS };

  function start(args: string[], main = MAIN, cwd = sandbox.workspace, ...channels: "ipc"[]) {
    const stdio: StdioOptions = ["pipe", "pipe", "pipe", ...channels];
    const child = spawn(process.execPath, [main, ...args], { cwd, env, stdio }) as ChildProcessWithoutNullStreams;
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) child[name].on("data", (data) => (output[name] += data));
    const ended = once(child, "close").then(([code, signal]) => ({ code, signal, ...output }));
    onTestFinished(async () => {
      child.kill();
      await ended;
    });
    async function printed(pattern: RegExp) {
      while (!pattern.test(output.stdout)) {
        const early = await Promise.race([once(child.stdout, "data"), ended]);
        if ("stderr" in early) throw new Error(`Ended without printing ${pattern}: ${early.stdout}${early.stderr}`);
      }
      return pattern.exec(output.stdout)?.[0] ?? "";
    }
    return { child, ended, printed };
  }

  function run(...args: string[]) {
    const { child, ended } = start(args);
    child.stdin.end();
    return ended;
  }

  return {
    ...sandbox,
    env,
    provider,
    dragomanHome,
    start,
    run,
    exec: (...args: string[]) => run("codex", "exec", "--skip-git-repo-check", ...args),
    /** The provider and model of each request so far. */
    asked: () => provider.requests.map(({ wire, body }) => `fake-${wire}/${body.model}`),
    /** Puts a script in the place of Codex. */
    replaceCodex(script: string) {
      // The old one is a link into the installed package.
      rmSync(join(sandbox.binFolder, "codex"));
      write(join(sandbox.binFolder, "codex"), `#!/bin/sh\n${script}\n`, 0o755);
    },
  };
}
