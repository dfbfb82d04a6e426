import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { asObject, type JsonObject, parseJson } from "@dragoman/core/internal";
import { DRAGOMAN } from "./provider-name";

/** Settings that keep a short run of Codex from syncing what it has no use for. */
export const NO_SYNCING = ["features.apps=false", "features.plugins=false", "analytics.enabled=false"];

/** A conversation with a `codex app-server`, one request at a time. */
export class AppServer {
  /** What Codex has written to stderr, if that is piped. */
  complaint = "";
  private readonly lines: AsyncIterator<string> | undefined;
  private readonly closed: Promise<unknown>;
  private lastId = 1;

  constructor(private readonly child: ChildProcess) {
    this.closed = once(child, "close").catch((error: unknown) => {
      this.complaint += String(error);
    });
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      this.complaint += text;
    });
    // If Codex ends early, its own words say more than a broken pipe.
    child.stdin?.on("error", () => {});
    this.lines = child.stdout ? createInterface(child.stdout)[Symbol.asyncIterator]() : undefined;
    this.send({ id: 1, method: "initialize", params: { clientInfo: { name: DRAGOMAN, version: "1" } } });
    this.send({ method: "initialized" });
  }

  /** Gives the reply, or `{}` if Codex ends without one. */
  async ask(method: string, params: object): Promise<JsonObject> {
    const id = ++this.lastId;
    this.send({ id, method, params });
    for (let line = await this.lines?.next(); line && !line.done; line = await this.lines?.next()) {
      const reply = asObject(parseJson(line.value));
      // Codex numbers its own requests too.
      if (reply.error || (reply.id === id && !reply.method)) return reply;
    }
    await this.closed;
    return {};
  }

  /** Codex ends when its input does. */
  async close(): Promise<void> {
    this.child.stdin?.end();
    await this.closed;
  }

  private send(message: object): void {
    this.child.stdin?.write(`${JSON.stringify(message)}\n`);
  }
}
