import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { type CodexVersion, freePort } from "@dragoman/fixtures";
import { expect, onTestFinished } from "vitest";
import { createMachine, write } from "../../testing/machine";

/** A server that is not ours. Port 0 picks a free one. */
export async function startStranger(port: number, answer: (path: string) => Promise<string> | string = () => "{}") {
  const requests: IncomingMessage[] = [];
  const server = createServer(async (request, response) => {
    requests.push(request);
    response.end(await answer(request.url ?? ""));
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(async () => void (await close()));
  return { port: (server.address() as AddressInfo).port, requests, close };
}

/** A machine whose shared proxy has a free port, and is stopped after the test. */
export async function createDesktop(version?: CodexVersion) {
  const machine = await createMachine(version);
  const port = await freePort();
  const ourConfig = join(machine.dragomanHome, "config.toml");
  write(ourConfig, `port = ${port}\n${readFileSync(ourConfig, "utf8")}`);
  const config = join(machine.home, "config.toml");
  onTestFinished(async () => void (await machine.run("stop")));

  return {
    ...machine,
    port,
    config,
    ourConfig,
    readConfig: () => readFileSync(config, "utf8"),
    proxies: async () => JSON.parse((await machine.run("status", "--json")).stdout).proxies,
    async install(...args: string[]) {
      const run = await machine.run("install", "--yes", ...args);
      expect(run).toMatchObject({ code: 0, stderr: "" });
      return run.stdout;
    },
    /** Plain `codex exec`, from the user's shell. */
    async codex(...args: string[]) {
      const child = spawn(join(machine.binFolder, "codex"), ["exec", "--skip-git-repo-check", ...args], {
        cwd: machine.workspace,
        env: machine.env,
        stdio: ["ignore", "pipe", "pipe"],
      });
      const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr)]);
      return { stdout, stderr };
    },
  };
}
