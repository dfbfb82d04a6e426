import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { FAKE_KEY_ENV } from "../../packages/fixtures/src";

export const TOKEN = "token-for-measuring-0123456789";
export const MAIN = fileURLToPath(new URL("../../apps/cli/dist/main.js", import.meta.url));

export interface Server {
  child: ChildProcess;
  /** Ends in `/v1`. */
  url: string;
  stop(): Promise<void>;
}

/** Runs the built `dragoman serve` with this config, and waits until it listens. */
export async function startBuiltProxy(config: string, execArgv: string[] = []): Promise<Server> {
  const home = mkdtempSync(join(tmpdir(), "dragoman-"));
  writeFileSync(join(home, "config.toml"), config);
  const env = { DRAGOMAN_HOME: home, DRAGOMAN_TOKEN: TOKEN, ...FAKE_KEY_ENV };
  const server = await announced(
    fork(MAIN, ["serve", "--port", "0"], { env, execArgv, stdio: ["ignore", "pipe", "inherit", "ipc"] }),
  );
  return { ...server, stop: () => server.stop().then(() => rmSync(home, { recursive: true, force: true })) };
}

/** A server process that prints its URL first. */
async function announced(child: ChildProcess): Promise<Server> {
  const exited = once(child, "exit");
  const [first] = await Promise.race([once(child.stdout ?? child, "data"), exited]);
  const url = /http:\S+/.exec(String(first))?.[0];
  if (!url) throw new Error("The server did not start.");
  child.stdout?.resume();
  return {
    child,
    url,
    async stop(): Promise<void> {
      child.kill("SIGKILL");
      await exited;
    },
  };
}
