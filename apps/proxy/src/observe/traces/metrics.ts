import { Counter, Gauge, Histogram, Registry } from "prom-client";
import { askedModel, sentAttempts, type Trace } from "./trace";

/** A client can name any model, so only so many get a label of their own. */
const MOST_MODELS = 100;
const SECONDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32, 64, 128, 256];

/** Prometheus metrics. No label holds a thread, a person or free text. */
export class Metrics {
  readonly registry = new Registry();
  private readonly models = new Set<string>();
  private readonly requests = this.counter("requests", "Requests from Codex.", "model", "outcome");
  private readonly errors = this.counter("errors", "Failed requests, by error code.", "model", "code");
  private readonly attempts = this.counter(
    "upstream_requests",
    "Requests to providers, by class of status.",
    "provider",
    "status",
  );
  private readonly tokens = this.counter("tokens", "Tokens. Input includes cached.", "model", "kind");
  private readonly cost = this.counter("cost_dollars", "Cost, where the price is known.", "model");
  private readonly notes = this.counter("changes", "Repairs, rejections, downgrades and retries.", "model", "kind");
  private readonly firstToken = this.histogram("first_token", "Time to the first output.");
  private readonly duration = this.histogram("request_duration", "Time to the end of the reply.");

  constructor(openRequests: () => number) {
    this.gauge("open_requests", "Requests under way.", openRequests);
    this.gauge("resident_memory_bytes", "Resident memory.", () => process.memoryUsage.rss());
  }

  record(trace: Trace): void {
    const { outcome, error, usage, cost, firstTokenMs } = trace;
    const sent = sentAttempts(trace);
    const name = askedModel(trace);
    if (usage && this.models.size < MOST_MODELS) this.models.add(name);
    const model = this.models.has(name)
      ? name
      : `${(sent.at(-1) ?? trace.attempts.at(-1))?.provider ?? "unknown"}/other`;
    this.requests.inc({ model, outcome });
    this.duration.observe({ model }, trace.durationMs / 1000);
    if (firstTokenMs !== undefined) this.firstToken.observe({ model }, firstTokenMs / 1000);
    if (error) this.errors.inc({ model, code: error.code });
    if (cost) this.cost.inc({ model }, cost);
    for (const { provider, status } of sent)
      this.attempts.inc({ provider, status: status ? `${Math.floor(status / 100)}xx` : "none" });
    for (const { kind } of trace.notes) this.notes.inc({ model, kind });
    const counts = usage ? { input: usage.inputTokens, cached: usage.cachedTokens, output: usage.outputTokens } : {};
    for (const [kind, count] of Object.entries(counts)) this.tokens.inc({ model, kind }, count);
  }

  gauge(name: string, help: string, read: () => number): Gauge {
    return new Gauge({
      name: `dragoman_${name}`,
      help,
      registers: [this.registry],
      collect() {
        this.set(read());
      },
    });
  }

  private counter(name: string, help: string, ...labelNames: string[]): Counter {
    return new Counter({ name: `dragoman_${name}_total`, help, labelNames, registers: [this.registry] });
  }

  private histogram(name: string, help: string): Histogram {
    return new Histogram({
      name: `dragoman_${name}_seconds`,
      help,
      labelNames: ["model"],
      buckets: SECONDS,
      registers: [this.registry],
    });
  }
}
