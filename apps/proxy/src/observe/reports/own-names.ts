import { asObject, asString, ENVELOPE_PREFIX, parseJson } from "@dragoman/core/internal";
import type { Trace } from "../traces/trace";
import type { Bodies } from "../traces/trace-store";
import type { NameRedactor } from "./redact-names";
import type { Report } from "./report";

/** The file beside a saved report. It is never part of the report. */
export interface OwnNames {
  version: 1;
  /** The user's names of providers and models, by their stand-ins in the report. */
  names: Record<string, string>;
}

export function ownNamesOf(trace: Trace, { profiles, failedBy }: Bodies, names: NameRedactor): OwnNames {
  const asked = [...profiles, ...trace.attempts].flatMap(({ provider, model }) => [provider, model]);
  const own = [trace.model, failedBy ?? "", ...asked].filter(Boolean);
  return { version: 1, names: Object.fromEntries(own.map((name) => [names.model(name), name])) };
}

/** The report as its own user may see it. Where `saved` is damaged or lacks a name, the stand-in stays. */
export function withOwnNames(report: Report, saved: string): Report {
  const file = asObject(parseJson(saved));
  // A file with no version has the names at its top.
  const names = file.version === 1 ? asObject(file.names) : file;
  const own = (standIn: string): string => asString(names[standIn]) || standIn;
  const renamed = <Asked extends { provider: string; model: string }>(asked: Asked): Asked => ({
    ...asked,
    provider: own(asked.provider),
    model: own(asked.model),
  });
  const { request, profiles, turn, recorded } = report;
  const { input: given } = request.body;
  const input = Array.isArray(given) ? given.map((item) => withOwnIssuer(item, own)) : given;
  const attempts = turn?.attempts.map(({ failure, ...facts }) => ({
    ...renamed(facts),
    failure: failure && { ...failure, message: failure.message.replace(/^\S+/, own) },
  }));
  return {
    ...report,
    request: { ...request, body: { ...request.body, input, model: own(asString(request.body.model)) } },
    profiles: profiles.map(renamed),
    turn: turn && attempts && { ...turn, attempts },
    recorded: recorded && { ...recorded, who: recorded.who && own(recorded.who) },
  };
}

/** Reasoning goes back only to the model that issued it, so a replay must find the same names in both places. */
function withOwnIssuer(item: unknown, own: (standIn: string) => string): unknown {
  const sealed = asString(asObject(item).encrypted_content);
  const envelope = sealed.startsWith(ENVELOPE_PREFIX) ? asObject(parseJson(sealed.slice(ENVELOPE_PREFIX.length))) : {};
  if (!envelope.issuer) return item;
  const { provider, model, wire } = asObject(envelope.issuer);
  const issuer = { provider: own(asString(provider)), model: own(asString(model)), wire };
  return { ...asObject(item), encrypted_content: ENVELOPE_PREFIX + JSON.stringify({ ...envelope, issuer }) };
}
