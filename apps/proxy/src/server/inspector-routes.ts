import { randomInt } from "node:crypto";
import { readFile } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import type { FastifyInstance } from "fastify";
import { dragomanPaths } from "../home/paths";
import type { CacheMiss, ProxyFacts, Trace, TraceList, UsageWithLimits } from "../observe/inspect/api-types";
import { findCacheMisses } from "../observe/inspect/cache-misses";
import { describeTrace } from "../observe/inspect/describe-trace";
import { providerHealth } from "../observe/inspect/provider-health";
import { writeReport } from "../observe/reports/write-report";
import { hasTimes } from "../observe/traces/trace";
import { limitRows } from "../observe/usage/limit-rows";
import { firstRows } from "../observe/usage/summarise-usage";
import { UsageReader } from "../observe/usage/usage-reader";
import { readLimits } from "../spending/limits";
import type { Access } from "./access";
import { needs } from "./guard-routes";
import type { ProxyState } from "./proxy-state";

const FILES = [
  { path: "/", name: "index.html", type: "text/html" },
  { path: "/app.js", name: "app.js", type: "text/javascript" },
  { path: "/app.css", name: "app.css", type: "text/css" },
  { path: "/icon.svg", name: "icon.svg", type: "image/svg+xml" },
];

const PAGE_HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "cache-control": "no-cache",
};

/** The page asks each second, and a team has thousands of threads. */
const MOST_USAGE_ROWS = 100;

type WithId = { Params: { id: string } };

/** The inspector's files, and the data that it and the CLI read. */
export function addInspectorRoutes(
  app: FastifyInstance,
  { live, monitor }: ProxyState,
  access: Access,
  folder: string | undefined,
): void {
  if (folder) addPageRoutes(app, folder);
  app.post("/api/tickets", needs("owner"), () => ({ ticket: access.sessions.issueTicket() }));
  app.post("/api/session", needs("nobody"), ({ headers }, reply) => {
    const session = access.sessions.redeem(headers.authorization);
    return session ? { session } : reply.code(401).send({ error: { message: "That link was used, or has expired." } });
  });

  const viewer = needs("viewer");
  const allTraces = (): Trace[] => monitor.store.all.map(({ trace }) => trace);
  const cacheMisses = (): Record<string, CacheMiss> => findCacheMisses(allTraces(), live.current);
  // No other replica, and no later run, may take this one's version for its own.
  const firstVersion = randomInt(2 ** 47);
  app.get<{ Querystring: { since?: string } }>("/api/traces", viewer, ({ query }): TraceList => {
    const version = firstVersion + monitor.store.version;
    const list = { version, keepsBodies: monitor.bodyBytes > 0 };
    if (query.since === String(version)) {
      return {
        ...list,
        running: allTraces()
          .filter(({ outcome }) => outcome === "running")
          .map(asOfNow),
      };
    }
    const misses = cacheMisses();
    return { ...list, traces: allTraces().map((trace) => ({ ...asOfNow(trace), cacheMiss: misses[trace.id] })) };
  });
  app.get<WithId>("/api/traces/:id", viewer, async ({ params }, reply) => {
    const entry = monitor.store.find(params.id);
    if (!entry) return reply.code(404).send({ error: { message: "This proxy has no such turn." } });
    return describeTrace(entry, monitor.store.all, cacheMisses()[entry.trace.id]);
  });
  app.get<WithId>("/api/traces/:id/report", viewer, async ({ params }, reply) => {
    const entry = monitor.store.find(params.id);
    const text = entry && (await writeReport(entry));
    if (!text) return reply.code(404).send({ error: { message: "That turn's bodies are not in memory." } });
    return reply.type("application/json").send(text);
  });
  addUsageRoute(app, live);
  addFactsRoute(app, live);
  app.get("/api/providers", viewer, () => providerHealth(live.current, allTraces().filter(hasTimes)));
  app.get("/metrics", needs("member"), async (_request, reply) => {
    const { registry } = await monitor.metrics;
    return reply.type(registry.contentType).send(await registry.metrics());
  });
}

function addFactsRoute(app: FastifyInstance, live: ProxyState["live"]): void {
  app.get("/api/proxy", needs("viewer"), ({ socket }): ProxyFacts => {
    const mayHaveReplicas = live.access.allowed_hosts?.length || live.current.config.store_url;
    return { replica: mayHaveReplicas ? `${hostname()}:${socket.localPort}` : undefined, configError: live.error };
  });
}

function addUsageRoute(app: FastifyInstance, live: ProxyState["live"]): void {
  const reader = new UsageReader(dragomanPaths(live.current.env).usage);
  type WithDays = { Querystring: { days?: string } };
  app.get<WithDays>("/api/usage", needs("viewer"), async ({ query }): Promise<UsageWithLimits> => {
    const { config, env } = live.current;
    const summary = await reader.summarise(Number(query.days) || 30);
    return {
      ...summary,
      project: firstRows(summary.project, MOST_USAGE_ROWS),
      thread: firstRows(summary.thread, MOST_USAGE_ROWS),
      limits: limitRows(readLimits(config, env), config, await reader.summarise(1)),
    };
  });
}

/** The browser's clock may differ from the proxy's, so the proxy says how long a turn has run. */
function asOfNow(trace: Trace): Trace {
  return trace.outcome === "running" ? { ...trace, durationMs: Date.now() - trace.startedAt } : trace;
}

function addPageRoutes(app: FastifyInstance, folder: string): void {
  for (const { path, name, type } of FILES) {
    app.get(path, needs("nobody"), async (_request, reply) => {
      const file = await readFile(join(folder, name));
      return reply.headers(PAGE_HEADERS).type(`${type}; charset=utf-8`).send(file);
    });
  }
}
