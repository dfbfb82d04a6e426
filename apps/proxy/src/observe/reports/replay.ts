import {
  Failure,
  type Note,
  type Profile,
  readRequest,
  resolveProfile,
  slugOf,
  Turn,
  type TurnResult,
  type UpstreamCall,
} from "@dragoman/core";
import { asObject, type JsonObject, parseJson } from "@dragoman/core/internal";
import { createEventReader } from "@dragoman/sse";
import { refusesKey } from "../../providers/credentials";
import { asTriggerRequest } from "../../threads/compact-endpoint";
import { Recorder } from "../traces/recorder";
import type { Attempt } from "../traces/trace";
import type { Expectation, RecordedReply, Report } from "./report";

export interface Replay extends Expectation {
  error?: string | undefined;
  attempts: Attempt[];
  notes: Note[];
  sent: UpstreamCall[];
  /** Codex's events, each with the reply and the chunk that caused it. */
  events: { event: JsonObject; reply: number; chunk: number }[];
}

type Reply = Omit<RecordedReply, "chunks"> & { chunks: (string | Uint8Array)[] };

export type Replayable = Pick<Report, "profiles" | "services" | "request" | "recorded"> & {
  replies: Reply[];
  original?: Report["original"];
  turn?: { startedAt: number } | undefined;
};

type Seen = Pick<Replay, "notes" | "sent" | "events">;

/** Runs a request through today's pipeline, offline. */
export async function replay(recording: Replayable): Promise<Replay> {
  const seen: Seen = { notes: [], sent: [], events: [] };
  const recorder = new Recorder("", undefined, undefined);
  const result = await runTurn(recording, seen, recorder).catch((error: unknown): TurnResult => {
    if (error instanceof Failure) return { status: "failed", failure: error };
    throw error;
  });
  const failure = "failure" in result ? result.failure : undefined;
  const done = seen.events.filter(({ event }) => event.type === "response.output_item.done");
  const items = done.map(({ event }) =>
    [asObject(event.item).type, asObject(event.item).name].filter(Boolean).join(" "),
  );
  return {
    outcome: result.status,
    code: failure?.code,
    error: failure?.message,
    items,
    attempts: recorder.trace.attempts,
    ...seen,
  };
}

async function runTurn(recording: Replayable, seen: Seen, recorder: Recorder): Promise<TurnResult> {
  const { profiles, services, request, replies, recorded, original, turn } = recording;
  const failure = recorded && new Failure(recorded.code, "", { who: recorded.who, isFinal: true });
  if (failure && recorded.afterAttempts === undefined) throw failure;
  const place = { reply: 0, chunk: 0 };
  const signal = { aborted: false };
  /** A turn that was cancelled is cancelled again where its recording ends. */
  const finish = ({ breakage }: Reply): void => {
    signal.aborted = original?.outcome === "cancelled" && place.reply === replies.length - 1;
    if (breakage) throw new Failure(breakage);
  };
  async function* play(reply: Reply): AsyncGenerator<Uint8Array> {
    for (const [at, chunk] of reply.chunks.entries()) {
      place.chunk = at;
      yield typeof chunk === "string" ? Buffer.from(chunk) : chunk;
    }
    finish(reply);
  }
  const eventReader = createEventReader({
    push: ({ data }) => seen.events.push({ event: asObject(parseJson(data)), ...place }),
    end: () => {},
  });
  const read = readRequest(JSON.stringify(request.body), request.headers);
  let ids = 0;
  const result = await new Turn(request.isCompactEndpoint ? asTriggerRequest(read) : read, profiles.map(withDefaults), {
    async send(call) {
      if (failure && seen.sent.length === recorded.afterAttempts) throw failure;
      seen.sent.push(call);
      place.reply = nextReply(recording, seen.sent);
      const reply = replies[place.reply] ?? { chunks: [] };
      recorder.send(call.profile, call.path, Buffer.alloc(0)).attempt.status = reply.status;
      if (!reply.status) {
        finish(reply);
        throw new Failure("unreachable");
      }
      const headers = new Map(Object.entries({ "retry-after": reply.retryAfter, ...reply.headers }));
      return { status: reply.status, headers, body: play(reply) };
    },
    signal,
    write: (text) => eventReader.push(Buffer.from(text)),
    // If the same model was asked again after it refused a key, that key had been renewed.
    renewKey: (refusal) =>
      refusesKey(refusal) &&
      replies[place.reply]?.profile !== undefined &&
      replies[place.reply + 1]?.profile === replies[place.reply]?.profile,
    services: () => services,
    sleep: async () => {},
    now: () => turn?.startedAt ?? Date.now(),
    newId: () => `replayed${++ids}`,
    startAttempt: (attempt) => recorder.startAttempt(attempt),
    countFailure: (failure) => recorder.fail(failure),
    note(note) {
      seen.notes.push(note);
      recorder.note(note);
    },
  }).run();
  eventReader.end();
  return result;
}

/** The index of the reply to the latest call: its model's next one, or that model's last again. */
function nextReply({ profiles, replies }: Replayable, sent: readonly UpstreamCall[]): number {
  if (replies[0]?.profile === undefined) return Math.min(sent.length, replies.length) - 1;
  const models = sent.map(({ profile }) => profiles.map(slugOf).indexOf(slugOf(profile)));
  const asked = models.filter((model) => model === models.at(-1)).length;
  const own = [...replies.keys()].filter((at) => replies[at]?.profile === models.at(-1));
  return own.slice(0, asked).at(-1) ?? -1;
}

export function endsAlike(one: Report["original"], other: Report["original"]): boolean {
  return one.outcome === other.outcome && one.code === other.code;
}

export function matchesExpectation(result: Expectation, { expected, recorded, original, turn }: Report): boolean {
  // An older file expects whatever its redacted form gave, so only the real result counts.
  if (!turn && !endsAlike(result, original)) return false;
  // A recorded failure takes the place of a reply, and so of that reply's items.
  return endsAlike(result, expected) && (recorded !== undefined || result.items.join() === expected.items.join());
}

/** An older report lacks the settings that came after it. Before `edit_tools`, every model edited with patches. */
function withDefaults(profile: Profile): Profile {
  return resolveProfile(profile.provider, profile.model, { settings: [{ edit_tools: "patch" }, profile] });
}
