import { slugOf } from "@dragoman/core";
import { asObject, parseJson } from "@dragoman/core/internal";
import type { Trace } from "../traces/trace";
import type { Bodies } from "../traces/trace-store";
import type { Replayable } from "./replay";

/** A turn that is in memory, as it really was, in the form that can be replayed. */
export function recordingOf(trace: Trace, bodies: Bodies): Replayable {
  const { profiles, services, headers, isCompactEndpoint } = bodies;
  const replies = bodies.exchanges.map(({ attempt, reply }) => {
    const given = Object.entries(reply.errorHeaders ?? {}).map(([name, value]) => [name, String(value)]);
    return {
      status: attempt.status,
      profile: profiles.map(slugOf).indexOf(slugOf(attempt)),
      headers: Object.fromEntries(given),
      chunks: reply.chunks,
      breakage: reply.breakage,
    };
  });
  const body = asObject(parseJson(bodies.request.toString()));
  return {
    original: { outcome: trace.outcome, code: trace.error?.code },
    turn: trace,
    profiles,
    services,
    request: { body, headers: headers as Record<string, string>, isCompactEndpoint },
    replies,
  };
}
