import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { dragomanConfig, FAKE_KEY, FAKE_KEY_ENV, freePort, type WireName } from "../../packages/fixtures/src";
import { MAIN, TOKEN } from "../processes/built-proxy";

/** Something that stands between the client and the provider. */
export interface Subject {
  name: string;
  /** What a whole reply holds. */
  ending: string;
  command(place: { home: string; port: number; origin: string; wire: WireName }): Command;
}

interface Command {
  words: [string, ...string[]];
  env?: Record<string, string>;
  /** Names the serving process, where that is not the one that was started. */
  pidFile?: string;
}

export interface Running {
  url: string;
  startMs: number;
  memory(field: "VmRSS" | "VmHWM"): number;
  cpuSeconds(): number;
  stop(): Promise<void>;
}

const floor = (name: string, script: string): Subject => ({
  name,
  ending: "data:",
  command: ({ port, origin }) => ({
    words: [process.execPath, fileURLToPath(new URL(script, import.meta.url)), origin, String(port)],
  }),
});

export const bytePipe = floor("Byte pipe", "byte-pipe.mjs");
export const jsonPipe = floor("JSON pipe", "json-pipe.mjs");

export const dragoman: Subject = {
  name: "Dragoman",
  ending: "response.completed",
  command({ home, port, origin, wire }) {
    writeFileSync(join(home, "config.toml"), dragomanConfig({ baseUrl: () => origin }, { wires: [wire] }));
    return {
      words: [process.execPath, MAIN, "serve", "--port", String(port)],
      env: { DRAGOMAN_HOME: home, DRAGOMAN_TOKEN: TOKEN, ...FAKE_KEY_ENV },
    };
  },
};

const PEER_VERSION = "2.100.40";
const PEER_ADAPTERS: Partial<Record<WireName, string>> = {
  responses: "openai-responses",
  chat: "openai-chat",
  gemini: "google",
};

export const opencodex: Subject = {
  name: `opencodex ${PEER_VERSION}`,
  ending: "response.completed",
  command: ({ home, port, origin, wire }) =>
    peerCommand(home, port, `fake-${wire}`, {
      adapter: PEER_ADAPTERS[wire] ?? wire,
      baseUrl: origin,
      apiKey: FAKE_KEY,
      models: ["scripted"],
    }),
};

/** opencodex with one provider. It gets a home of its own, no Codex to find, and its helpers that call out turned off. */
export function peerCommand(home: string, port: number, id: string, provider: object): Command {
  const prefix = resolve("node_modules/.cache", `opencodex-${PEER_VERSION}`);
  if (!existsSync(prefix))
    execFileSync("npm", ["install", "--prefix", prefix, `@bitkyc08/opencodex@${PEER_VERSION}`], {
      stdio: ["ignore", 2, 2],
    });
  for (const folder of ["bin", "codex"]) mkdirSync(join(home, folder), { recursive: true });
  symlinkSync(process.execPath, join(home, "bin/node"));
  const off = { enabled: false };
  const quiet = {
    codexAutoStart: false,
    codexShimAutoRestore: false,
    claudeCode: { ...off, intercept: off },
    visionSidecar: off,
    webSearchSidecar: off,
  };
  const providers = { [id]: { ...provider, liveModels: false, allowPrivateNetwork: true } };
  const config = { port, providers, defaultProvider: id, openaiProviderTierVersion: 2, ...quiet };
  writeFileSync(join(home, "config.json"), JSON.stringify(config));
  return {
    words: [join(prefix, "node_modules/.bin/ocx"), "start", "--port", String(port)],
    env: { PATH: join(home, "bin"), CODEX_HOME: join(home, "codex"), OPENCODEX_HOME: home, DO_NOT_TRACK: "1" },
    pidFile: join(home, "ocx.pid"),
  };
}

/** Starts a subject, and times it until its health check answers. Reads Linux's /proc. */
export async function start(subject: Subject, origin: string, wire: WireName): Promise<Running> {
  const home = mkdtempSync(join(tmpdir(), "dragoman-bench-"));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const {
    words: [program, ...args],
    env,
    pidFile,
  } = subject.command({ home, port, origin, wire });
  const began = performance.now();
  const child = spawn(program, args, { env: { HOME: home, ...env }, stdio: "ignore" });
  const exited = once(child, "exit");
  while (!(await answers(`${url}/healthz`))) {
    if (child.exitCode !== null) throw new Error(`${subject.name} did not start.`);
    await sleep(5);
  }
  const read = (file: string): string =>
    readFileSync(`/proc/${pidFile ? Number(readFileSync(pidFile, "utf8")) : child.pid}/${file}`, "utf8");
  return {
    url,
    startMs: performance.now() - began,
    memory: (field) => Number.parseInt(read("status").split(`${field}:`)[1] ?? "", 10) / 1024,
    cpuSeconds() {
      const [user, system] = read("stat")
        .replace(/^.*\) /, "")
        .split(" ")
        .slice(11);
      return (Number(user) + Number(system)) / 100;
    },
    async stop() {
      child.kill();
      await exited;
      rmSync(home, { recursive: true, force: true });
    },
  };
}

function answers(url: string): Promise<boolean> {
  return new Promise((settle) =>
    get(url, { agent: false }, (reply) => settle(reply.resume().statusCode === 200)).on("error", () => settle(false)),
  );
}
