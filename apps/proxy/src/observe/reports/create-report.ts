import { type ErrorCode, Failure, type JsonObject, type Profile, readRequest } from "@dragoman/core";
import { asObject, readCodexProgram, readTurnMetadata, ToolTable, without } from "@dragoman/core/internal";
import { ERRORS } from "@dragoman/core/model";
import { entriesOf } from "../requests/pieces";
import { shownRequest } from "../requests/shown-request";
import type { Attempt, Trace } from "../traces/trace";
import { type Bodies, omissionsOf } from "../traces/trace-store";
import { recordingOf } from "./recording-of";
import { isTime, redactJson } from "./redact-json";
import type { NameRedactor } from "./redact-names";
import { redactReply } from "./redact-reply";
import { TextRedactor } from "./redact-text";
import { endsAlike, type Replayable, replay } from "./replay";
import type { RecordedFailure, RecordedReply, Report, TurnFacts } from "./report";

const RETRY_HEADER =
  /^(?:retry-after(?:-ms)?|x-should-retry|(?:x-|anthropic-)?rate-?limit-(?:unified-)?(?:reset|remaining)(?:-requests|-tokens)?(?:-day)?)$/;

/** Its `expected` is what really happened, whether or not the redacted form gives that. */
export async function createReport(
  trace: Trace,
  bodies: Bodies,
  texts = new TextRedactor(trace.startedAt),
): Promise<Report> {
  const { names } = texts;
  const real = recordingOf(trace, bodies);
  const original = { outcome: trace.outcome, code: trace.error?.code };
  const redacted = {
    original,
    turn: factsOf(trace, bodies, names),
    request: redactRequest(real.request, texts),
    profiles: real.profiles.map((profile) => redactProfile(profile, texts)),
    services: real.services,
    replies: real.replies.map((reply) => redactExchange(reply, texts)),
  };
  const items = (await itemsOf(real)).map((item) => {
    const [type = "", ...name] = item.split(" ");
    return [names.field(type), names.name(name.join(" "))].filter(Boolean).join(" ");
  });
  const who = bodies.failedBy && names.model(bodies.failedBy);
  const recorded = original.code ? await recordIfLost({ code: original.code as ErrorCode, who }, redacted) : undefined;
  const results = {
    expected: { ...original, items },
    recorded,
    blamed: blamedIn(trace, bodies, names),
    omissions: omissionsOf(bodies),
  };
  return { format: "dragoman-report", version: 1, ...results, ...redacted };
}

/** Replaying a long thread takes a while, and a launch's exit waits for it. An HTTP error holds no items. */
async function itemsOf(real: Replayable): Promise<string[]> {
  const wasAnswered = real.replies.some(({ status }) => status !== undefined && status < 300);
  return wasAnswered ? (await replay(real)).items : [];
}

function blamedIn(trace: Trace, bodies: Bodies, names: NameRedactor): Report["blamed"] {
  const shown = shownRequest(trace, bodies);
  if (!shown?.blamed) return undefined;
  return {
    path: shown.blamed.replace(/^.*?(?=\[\d+\]$|$)/s, (field) => names.field(field)),
    among: entriesOf(shown.body).length,
  };
}

/** Nothing if replaying arrives at the failure by itself. Else the failure is put in, as late in the turn as works. */
async function recordIfLost(failure: RecordedFailure, redacted: Replayable): Promise<RecordedFailure | undefined> {
  const { length } = redacted.replies;
  const places = [...new Set([length, Math.max(0, length - 1), 0])];
  for (const recorded of [undefined, ...places.map((afterAttempts) => ({ ...failure, afterAttempts }))]) {
    // With no model, any request would replay as an unknown model, for another reason.
    if (redacted.profiles.length === 0) break;
    const result = await replay({ ...redacted, recorded });
    if (endsAlike(result, { outcome: "failed", code: failure.code })) return recorded;
  }
  return failure;
}

/** Each field is named here, so that a new one of a trace stays out until it is known to be harmless. */
function factsOf(trace: Trace, { exchanges }: Bodies, names: NameRedactor): TurnFacts {
  const { startedAt, durationMs, firstTokenMs, role, usage, cost } = trace;
  const attempts = exchanges.map(({ attempt }) => {
    const { provider, model, wire, atMs, status, wait, usage, cost } = attempt;
    const who = names.model(provider);
    const code = storedFailure(attempt, trace);
    const withoutDetail = code && { code, message: new Failure(code, "", { who }).message };
    const asked = { provider: who, model: names.model(model), ...(wire && { wire }) };
    return { ...asked, atMs, status, failure: withoutDetail, ...(wait && { wait }), usage, cost };
  });
  return { startedAt, durationMs, ...(firstTokenMs !== undefined && { firstTokenMs }), role, usage, cost, attempts };
}

/** The format has no failure of Dragoman's own here. Of a refused key, it has only what kept it from being renewed. */
function storedFailure(attempt: Attempt, { attempts }: Trace): ErrorCode | undefined {
  const next = attempts[attempts.indexOf(attempt) + 1];
  const { failure } = next?.remedy !== "new key" ? attempt : next.isSent ? {} : next;
  return failure && !ERRORS[failure.code].isOurs ? failure.code : undefined;
}

function redactRequest(request: Report["request"], texts: TextRedactor): Report["request"] {
  const { requestKind, threadSource, job } = readTurnMetadata(request.headers);
  const kept = { request_kind: requestKind || undefined, thread_source: threadSource || undefined };
  const { version, isOnWindows } = readCodexProgram(request.headers);
  const headers = {
    ...(version && { "user-agent": `codex/${version}${isOnWindows ? " (Windows)" : ""}` }),
    "x-codex-turn-metadata": JSON.stringify(redactJson(kept, texts, "request")),
    "x-openai-subagent": texts.names.field(job),
  };
  const given = without(request.body, "client_metadata");
  // As a string it is prose, which under this key it otherwise never is.
  if (typeof given.input === "string") given.input = [{ role: "user", content: given.input }];
  const body = asObject(redactJson(given, texts, "request"));
  linkAliases(given, body, texts.names);
  return { ...request, headers, body };
}

function redactExchange(reply: Replayable["replies"][number], texts: TextRedactor): RecordedReply {
  const body = Buffer.concat(reply.chunks.map((chunk) => Buffer.from(chunk))).toString();
  const headers = Object.entries(reply.headers ?? {}).filter(
    ([name, value]) => RETRY_HEADER.test(name) && (isTime(value) || value === "false"),
  );
  const chunks = redactReply(body, (reply.status ?? 0) >= 300, texts);
  return { ...reply, headers: Object.fromEntries(headers), chunks };
}

/** An alias holds a hash of the real name, so the model's calls must follow it to its new value. */
function linkAliases(original: JsonObject, redacted: JsonObject, names: NameRedactor): void {
  const after = toolsOf(redacted);
  for (const [at, { upstreamName }] of toolsOf(original).entries()) {
    const alias = after[at]?.upstreamName;
    if (alias) names.link(upstreamName, alias);
  }
}

/** None for a request that cannot be read. */
function toolsOf(body: JsonObject): { upstreamName: string }[] {
  try {
    return new ToolTable(readRequest(JSON.stringify(body))).callable.filter((tool) => !tool.shape);
  } catch (error) {
    if (error instanceof Failure) return [];
    throw error;
  }
}

function redactProfile(profile: Profile, texts: TextRedactor): Profile {
  const { names } = texts;
  const redactFields = (fields: JsonObject): JsonObject =>
    Object.fromEntries(
      Object.entries(fields).map(([key, each]) => [names.field(key), redactJson(each, texts, "data")]),
    );
  return {
    ...profile,
    base_url: undefined,
    provider: names.model(profile.provider),
    model: names.model(profile.model),
    session_header: names.name(profile.session_header),
    omit_fields: profile.omit_fields.map((field) => names.field(field)),
    extra_fields: redactFields(profile.extra_fields),
    optional_fields: redactFields(profile.optional_fields),
  };
}
