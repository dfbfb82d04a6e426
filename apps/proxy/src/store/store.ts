import { once } from "node:events";
import { isIP } from "node:net";
import { oneLine } from "@dragoman/core/internal";
import type { Redis } from "ioredis";
import { LRUCache } from "lru-cache";
import type { StoreAddress } from "../home/config/store-url";
import { maskSecrets } from "../upstream/mask-secrets";

const ANSWER_MS = 500;
const CHECK_MS = 1000;
const CONNECT_MS = 3000;
const MOST_UNSENT = 30_000;
const SECONDS_IN_DAY = 86_400;

export type Fields = Record<string, string>;

interface Write {
  fields: Fields;
  days: number;
}

/** The key of a hash. Replicas of different releases meet in one store, so a new format needs a new kind. */
export function storeKey(kind: string, ...names: (string | undefined)[]): string {
  return `dragoman:${kind}:${JSON.stringify(names)}`;
}

/**
 * Hashes in Redis or Valkey that a team's replicas share. No call fails, and none waits for a store that is known to be
 * down. A write only sets fields, so one that may have been lost is safely sent again.
 */
export class Store {
  /** Why the store is not in use. */
  trouble: string | undefined;
  /** Called when the store is back. It may have lost what it held. */
  onRecovery: (() => void) | undefined;
  private readonly unsent = new LRUCache<string, Write>({ max: MOST_UNSENT });
  private checks: NodeJS.Timeout | undefined;
  private isClosed = false;

  private constructor(
    private readonly redis: Redis,
    private readonly address: StoreAddress,
    private readonly log: (line: string) => void,
  ) {}

  /** Resolves once it is known whether the store answers. */
  static async open(address: StoreAddress, log: (line: string) => void = () => {}): Promise<Store> {
    const redis = await connect(address);
    const store = new Store(redis, address, log);
    redis.on("error", (error) => store.fail(error));
    await once(redis, "ready", { signal: AbortSignal.timeout(CONNECT_MS) }).catch(() => store.fail("no answer"));
    if (store.isUp) await store.check();
    store.checks = setInterval(() => void store.check(), CHECK_MS).unref();
    return store;
  }

  get isUp(): boolean {
    return this.trouble === undefined;
  }

  /** A key that is missing, or a store that is down, has no fields. */
  async read(key: string): Promise<Fields> {
    return (this.isUp ? await this.inTime(this.redis.hgetall(key)) : undefined) ?? {};
  }

  /** The key expires `days` after its last write. This replica's later reads see the write. */
  write(key: string, fields: Fields, days: number): void {
    const write = { fields: { ...this.unsent.peek(key)?.fields, ...fields }, days };
    this.unsent.set(key, write);
    if (this.isUp) void this.inTime(this.send(key, write));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.checks);
    if (this.isUp) await this.inTime(this.redis.quit());
    this.redis.disconnect();
  }

  private async send(key: string, write: Write): Promise<true> {
    await Promise.all([this.redis.hset(key, write.fields), this.redis.expire(key, write.days * SECONDS_IN_DAY)]);
    if (this.unsent.peek(key) === write) this.unsent.delete(key);
    return true;
  }

  private async probe(): Promise<true> {
    // The client goes on in database 0 if the server lacks the one that was named.
    if (this.address.database > 0) await this.redis.select(this.address.database);
    // A store that is full or read-only still answers a ping.
    return this.send(storeKey("check"), { fields: { ok: "1" }, days: 1 });
  }

  private async check(): Promise<void> {
    const answers = await this.inTime(this.probe());
    if (!answers || this.isUp || this.isClosed) return;
    this.onRecovery?.();
    this.trouble = undefined;
    this.log(`The store at ${this.address.label} is back.`);
    for (const [key, write] of [...this.unsent]) void this.inTime(this.send(key, write));
  }

  private inTime<Result>(command: Promise<Result>): Promise<Result | undefined> {
    let timer: NodeJS.Timeout;
    const deadline = new Promise<never>((_, reject) => {
      // After this process has been busy, timers run before an answer that came in time is read.
      timer = setTimeout(() => setImmediate(reject, "no answer"), ANSWER_MS);
    });
    return Promise.race([command, deadline])
      .catch((error: unknown) => this.fail(this.redis.status === "ready" ? error : "no connection"))
      .finally(() => clearTimeout(timer));
  }

  private fail(error: unknown): undefined {
    if (!this.isUp || this.isClosed) return;
    // A name with several addresses fails with one error for each, and no message of its own.
    const cause: unknown = error instanceof AggregateError ? error.errors[0] : error;
    const message = cause instanceof Error ? cause.message : String(cause);
    // A server quotes the start of a command that it does not know, and that may be the one with the password.
    this.trouble = oneLine(maskSecrets(message.replace(/, with args .*/s, ""), this.address.secrets), 200);
    this.log(`The store at ${this.address.label} is down (${this.trouble}). This replica goes on with its own count.`);
  }
}

async function connect({ host, port, database, usesTls, username, password }: StoreAddress): Promise<Redis> {
  // In a bundle, a CommonJS package that is imported lazily has only its default export.
  const { default: Client } = await import("ioredis");
  return new Client({
    host,
    port,
    db: database,
    username,
    password,
    ...(usesTls && { tls: isIP(host) ? {} : { servername: host } }),
    // Every server speaks it, and nothing here needs the later one.
    protocol: 2,
    enableOfflineQueue: false,
    autoResendUnfulfilledCommands: false,
    connectTimeout: CONNECT_MS,
    // A connection that has gone silent is replaced, and so is one to a primary that has been demoted.
    socketTimeout: CONNECT_MS,
    reconnectOnError: ({ message }) => message.startsWith("READONLY"),
    retryStrategy: () => CHECK_MS,
    disconnectTimeout: 0,
  });
}
