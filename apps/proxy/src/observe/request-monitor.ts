import { dragomanPaths, type Environment } from "../home/paths";
import { saveFailures } from "./reports/write-report";
import type { Metrics } from "./traces/metrics";
import { logLine, type Trace } from "./traces/trace";
import { type Entry, TraceStore } from "./traces/trace-store";
import { UsageLog } from "./usage/usage-log";

export interface Observers {
  /** Gets one safe line for each request, and the masked stack of any bug in Dragoman. */
  log?: ((line: string) => void) | undefined;
  onTrace?: ((trace: Trace) => void) | undefined;
}

/** Everywhere that a finished request is told of: the trace store, the usage log, the metrics and the caller. */
export class RequestMonitor {
  readonly store: TraceStore;
  readonly usage: UsageLog;
  openRequests = 0;
  private loadedMetrics: Promise<Metrics> | undefined;
  private hasWarned = false;

  /** `bodyBytes` is the budget for bodies. With 0, none is kept. */
  constructor(
    private readonly env: Environment,
    readonly bodyBytes: number,
    private readonly observers: Observers & { onLogged?(trace: Trace): void },
  ) {
    this.store = new TraceStore(bodyBytes);
    this.usage = new UsageLog(dragomanPaths(env).usage);
  }

  /** Loaded on first use, because start-up does not need it. */
  get metrics(): Promise<Metrics> {
    this.loadedMetrics ??= import("./traces/metrics").then(({ Metrics }) => new Metrics(() => this.openRequests));
    return this.loadedMetrics;
  }

  open(entry: Entry): void {
    this.openRequests++;
    this.store.open(entry);
  }

  close(entry: Entry): void {
    const { trace } = entry;
    this.openRequests--;
    if (!trace.project) this.placeInThread(trace);
    this.observers.log?.(logLine(trace));
    this.observers.onTrace?.({ ...trace });
    this.store.close(entry);
    void this.metrics.then((metrics) => metrics.record(trace));
    try {
      this.usage.append(trace);
      this.observers.onLogged?.(trace);
    } catch (error) {
      this.warn("Usage is not being logged", error);
    }
  }

  async saveFailures(): Promise<void> {
    const failed = this.store.all.filter(
      ({ trace, bodies, savedReport }) => bodies && !savedReport && trace.outcome === "failed",
    );
    if (failed.length === 0) return;
    await saveFailures(failed, dragomanPaths(this.env).reports).catch((error: unknown) =>
      this.warn("Reports were not saved", error),
    );
  }

  /** A search, a picture or a description names no folder, and may name only a sub-agent. That thread's turns know more. */
  private placeInThread(trace: Trace): void {
    const { threadId, rootThreadId, user } = trace;
    const known = this.store.all.map((entry) => entry.trace).filter((each) => each.project && each.user === user);
    const latestIn = (id: string | undefined): Trace | undefined =>
      id ? known.findLast((each) => each.threadId === id) : undefined;
    const turn = latestIn(threadId) ?? latestIn(rootThreadId);
    if (turn) Object.assign(trace, { rootThreadId: turn.rootThreadId, project: turn.project });
  }

  /** A full or read-only disk must not cost a turn. */
  private warn(what: string, error: unknown): void {
    if (!this.hasWarned) this.observers.log?.(`${what}: ${error instanceof Error ? error.message : error}`);
    this.hasWarned = true;
  }
}
