import type { Environment } from "../home/paths";
import { type KeyOptions, runKeyCommand } from "./run-key-command";

/** A key that lapses sooner is refused, which also renews it. A vault may ask for a fingerprint at each run. */
const KEPT_MS = 30 * 60_000;
/** Requests that are still under way may hold an earlier key. */
const MOST_MASKED = 8;

/** The result of one run. Two runs may print the same key, so a refusal names the run. */
export interface PrintedKey {
  key: string;
  at: number;
}

/** A program that prints a key. Its key is kept in memory, and callers that come together share one run. */
export class KeyCommand {
  /** The latest keys that it printed, to be masked. */
  printed: readonly string[] = [];
  private kept: PrintedKey | undefined;
  private running: Promise<PrintedKey> | undefined;

  constructor(
    readonly argv: readonly string[],
    private readonly env: Environment,
    private readonly options: KeyOptions = {},
  ) {}

  get isRunning(): boolean {
    return this.running !== undefined;
  }

  /** Throws a `Failure`. `signal` ends only this caller's wait, because others may want the run's key. */
  async read(signal: AbortSignal): Promise<PrintedKey> {
    if (this.kept && Date.now() - this.kept.at < KEPT_MS) return this.kept;
    signal.throwIfAborted();
    this.running ??= this.run().finally(() => {
      this.running = undefined;
    });
    return waitFor(this.running, signal);
  }

  /** A late refusal of an earlier key leaves the new one alone. */
  forget(refused: PrintedKey): void {
    if (this.kept === refused) this.kept = undefined;
  }

  private async run(): Promise<PrintedKey> {
    const key = await runKeyCommand(this.argv, this.env, this.printed, this.options);
    this.printed = [...new Set([key, ...this.printed])].slice(0, MOST_MASKED);
    this.kept = { key, at: Date.now() };
    return this.kept;
  }
}

const commands = new WeakMap<Environment, Map<string, KeyCommand>>();

/** One for each command line, so that a key outlives a reload of the config and serves all providers that name it. */
export function keyCommandFor(argv: readonly string[], env: Environment, options: KeyOptions = {}): KeyCommand {
  const known = commands.get(env) ?? new Map<string, KeyCommand>();
  const line = JSON.stringify([argv, options]);
  const command = known.get(line) ?? new KeyCommand(argv, env, options);
  commands.set(env, known.set(line, command));
  return command;
}

/** A run keeps the process alive only while someone waits for it. */
function waitFor<Result>(run: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const keepAlive = setInterval(() => {}, KEPT_MS);
    const stopWaiting = (): void => {
      clearInterval(keepAlive);
      signal.removeEventListener("abort", giveUp);
    };
    const giveUp = (): void => {
      stopWaiting();
      reject(signal.reason);
    };
    signal.addEventListener("abort", giveUp);
    run.then(resolve, reject).finally(stopWaiting);
  });
}
