import { ERRORS, type ErrorCode } from "@dragoman/core/model";
import type { Registry } from "../../providers/registry/registry";
import { type Attempt, type Trace, wasAnswered } from "../traces/trace";
import type { HealthState, ProviderHealth } from "./api-types";

/** An attempt that shows something of its provider. With no `failure`, it was answered. */
type Evidence = Attempt & { trace: Trace };

/** These follow from what was asked, or from what the model made of it. Another request may fare well. */
const REQUESTS_OWN = new Set<string>([
  "context_overflow",
  "model_refused",
  ...(Object.keys(ERRORS) as ErrorCode[]).filter((code) => ERRORS[code].isOurs || ERRORS[code].isAboutThread),
]);
// Whatever is asked, this is what a wrong base_url or wire gives.
REQUESTS_OWN.delete("unreadable_reply");

export function providerHealth(registry: Registry, traces: readonly Trace[]): ProviderHealth[] {
  const all = traces.flatMap(evidenceOf).sort((a, b) => timeOf(a) - timeOf(b));
  return [...registry.providers.values()].map((provider) => {
    const { id } = provider;
    const own = withoutWrongNames(all.filter((each) => each.provider === id));
    const failed = own.filter(({ failure }) => failure);
    const rateLimits = failed.filter(({ failure }) => failure?.code === "rate_limited").length;
    const last = failed.at(-1);
    const waits = own.flatMap((each) => waitForFirstToken(each) ?? []).sort((a, b) => a - b);
    return {
      id,
      host: provider.baseUrl.host,
      wire: provider.wire,
      state: provider.isUsable ? stateOf(own) : "no key",
      keyVariable: provider.isUsable ? undefined : provider.keyVariables[0],
      models: registry.picks.filter(({ slug }) => slug.startsWith(`${id}/`)).length,
      listError: registry.lists.get(provider)?.error,
      attempts: own.length,
      failures: failed.length - rateLimits,
      rateLimits,
      medianFirstTokenMs: waits[Math.floor(waits.length / 2)],
      lastError: last?.failure && { id: last.trace.id, at: timeOf(last), message: last.failure.message },
    };
  });
}

function timeOf({ trace, atMs }: Evidence): number {
  return trace.startedAt + atMs;
}

function evidenceOf(trace: Trace): Evidence[] {
  const isTelling = (each: Attempt): boolean =>
    each.failure ? !REQUESTS_OWN.has(each.failure.code) : wasAnswered(each, trace);
  // An attempt with no wire went to a search engine, which may share its name with a provider.
  return trace.attempts.filter((each) => each.wire && isTelling(each)).map((each) => ({ ...each, trace }));
}

/** Where other models answer, "not found" is about a model's name and not about the provider. */
function withoutWrongNames(evidence: Evidence[]): Evidence[] {
  const answering = new Set(evidence.filter(({ failure }) => !failure).map(({ model }) => model));
  if (answering.size === 0) return evidence;
  return evidence.filter(({ failure, model }) => failure?.code !== "not_found" || answering.has(model));
}

function stateOf(evidence: readonly Evidence[]): HealthState {
  const last = evidence.at(-1);
  if (!last) return "unknown";
  if (last.failure) return last.failure.code === "rate_limited" ? "rate limited" : "failing";
  return evidence.some(({ trace, failure }) => failure && trace === last.trace) ? "recovered" : "healthy";
}

/** From the attempt's own start, so that no provider is charged with the wait for another. */
function waitForFirstToken({ trace, atMs, failure }: Evidence): number | undefined {
  const { firstTokenMs, attempts } = trace;
  if (failure || firstTokenMs === undefined) return undefined;
  return attempts.findLast((each) => each.atMs <= firstTokenMs)?.atMs === atMs ? firstTokenMs - atMs : undefined;
}
