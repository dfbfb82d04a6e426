import { asObject, asString, parseJson } from "@dragoman/core/internal";
import type { Trace } from "../traces/trace";
import type { Bodies } from "../traces/trace-store";
import type { NameRedactor } from "./redact-names";
import type { Report } from "./report";

/** The user's names of providers and models, by their stand-ins in a report. They are never part of the report. */
export type OwnNames = Record<string, string>;

export function ownNamesOf(trace: Trace, { profiles, failedBy }: Bodies, names: NameRedactor): OwnNames {
  const asked = [...profiles, ...trace.attempts].flatMap(({ provider, model }) => [provider, model]);
  return Object.fromEntries([trace.model, failedBy ?? "", ...asked].map((name) => [names.model(name), name]));
}

/** The report as its own user may see it. Where `saved` is damaged or lacks a name, the stand-in stays. */
export function withOwnNames(report: Report, saved: string): Report {
  const names = asObject(parseJson(saved));
  const own = (standIn: string): string => asString(names[standIn]) || standIn;
  const renamed = <Asked extends { provider: string; model: string }>(asked: Asked): Asked => ({
    ...asked,
    provider: own(asked.provider),
    model: own(asked.model),
  });
  const { request, profiles, turn, recorded } = report;
  const attempts = turn?.attempts.map(({ failure, ...facts }) => ({
    ...renamed(facts),
    failure: failure && { ...failure, message: failure.message.replace(/^\S+/, own) },
  }));
  return {
    ...report,
    request: { ...request, body: { ...request.body, model: own(asString(request.body.model)) } },
    profiles: profiles.map(renamed),
    turn: turn && attempts && { ...turn, attempts },
    recorded: recorded && { ...recorded, who: recorded.who && own(recorded.who) },
  };
}
