import { formatCost, formatShare, hasTimes, markEstimate, servedModel, type Trace } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { count, duration, Facts } from "../parts";

export function TurnFacts({ trace }: { trace: Trace }): JSX.Element {
  return <Facts facts={factsOf(trace)} />;
}

function factsOf({
  id,
  copy,
  startedAt,
  model,
  role,
  attempts,
  firstTokenMs,
  durationMs,
  outcome,
  usage,
  cost,
}: Trace): Record<string, string | false | undefined> {
  const ifKnown = (time: string): string => (hasTimes({ copy }) ? time : "unknown");
  const marked = (figure: string): string => markEstimate(figure, usage?.isEstimated);
  return {
    Id: id,
    Started: copy && ifKnown(new Date(startedAt).toLocaleString()),
    // A job has its role in the place of a model.
    "Asked for": model !== role && model !== servedModel({ model, attempts }) && model,
    Wire: attempts.findLast(({ isSent }) => isSent)?.wire,
    Attempts: String(attempts.length),
    "First token": firstTokenMs !== undefined && duration(firstTokenMs),
    [outcome === "running" ? "Time so far" : "Time"]: ifKnown(duration(durationMs)),
    Input: usage && marked(count(usage.inputTokens)),
    Cached: usage && formatShare(usage.cachedTokens, usage.inputTokens),
    Output: usage && marked(count(usage.outputTokens)),
    Cost: cost !== undefined && marked(formatCost(cost)),
    Counts: usage?.isEstimated && "estimated",
  };
}
