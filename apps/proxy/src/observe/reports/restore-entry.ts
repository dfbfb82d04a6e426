import { ERRORS, type ErrorCode, Failure, slugOf } from "@dragoman/core/model";
import { ReplyRecording } from "../../upstream/reply-recording";
import { entriesOf } from "../requests/pieces";
import { shownRequest } from "../requests/shown-request";
import { Recorder } from "../traces/recorder";
import { type Attempt, sentAttempts, type Trace } from "../traces/trace";
import type { Entry } from "../traces/trace-store";
import { withOwnNames } from "./own-names";
import { parseReport } from "./parse-report";
import { endsAlike, type Replay, replay } from "./replay";
import type { Report, TurnFacts } from "./report";

const UNKNOWN_MODEL = { provider: "unknown", model: "unknown" };

/** A saved failure, for the inspector. The facts are the file's. Its forms, notes and requests come from a replay. */
export async function restoreEntry(id: string, savedReport: string, path: string, savedNames = ""): Promise<Entry> {
  const report = withOwnNames(parseReport(savedReport, path), savedNames);
  const { request, replies, profiles, turn, original, omissions, blamed } = report;
  const replayed = await replay(report);
  const attempts = (turn?.attempts ?? untimedAttempts(report)).map((facts, at): Attempt => {
    const again = sentAttempts(replayed)[at];
    const { remedy, settings = {}, notes = [] } = again && slugOf(again) === slugOf(facts) ? again : {};
    return { ...facts, remedy, settings, notes, isSent: true };
  });
  const exchanges = attempts.map((attempt, at) => {
    const call = replayed.sent[at] ?? replayed.sent.at(-1);
    const reply = new ReplyRecording(0);
    reply.add(Buffer.from(replies[at]?.chunks.join("") ?? ""));
    return { attempt, path: call?.path ?? "", sent: call && Buffer.from(call.body), reply };
  });
  const { headers = {}, isCompactEndpoint = false } = request;
  const body = Buffer.from(JSON.stringify(request.body));
  const bodies = { request: body, headers, isCompactEndpoint, profiles, exchanges, omissions };
  const recorder = new Recorder(id, undefined, bodies);
  for (const note of replayed.notes) recorder.note(note);
  Object.assign(recorder.trace, turn ?? { startedAt: 0 }, {
    id,
    attempts,
    model: String(request.body.model ?? ""),
    outcome: original.outcome,
    error: errorOf(report, replayed),
  });
  const shown = shownRequest(recorder.trace, bodies);
  const isAlike = shown && hasSamePlaces(entriesOf(shown.body).length, report);
  recorder.trace.copy = { hasTimes: turn !== undefined, blamed: isAlike ? blamed?.path : undefined };
  return { trace: recorder.trace, bodies, savedReport };
}

/** The real request may have had another form, from what its proxy had learned. Then its places are not a replay's. */
function hasSamePlaces(entries: number, { blamed, profiles }: Report): boolean {
  if (!blamed) return false;
  // Before `edit_tools`, a request listed more tools, which moves no other place.
  const hadMoreTools = profiles.every((profile) => !("edit_tools" in profile)) && !blamed.path.startsWith("tools");
  return hadMoreTools ? entries <= blamed.among : entries === blamed.among;
}

/** An older file has each attempt's status. It says which model was asked only if there was one. */
function untimedAttempts({ profiles, replies }: Report): TurnFacts["attempts"] {
  const only = profiles.length === 1 ? profiles[0] : undefined;
  const asked = only ? { provider: only.provider, model: only.model, wire: only.wire } : UNKNOWN_MODEL;
  return replies.map(({ status }) => ({ ...asked, atMs: 0, status }));
}

function errorOf({ original }: Report, replayed: Replay): Trace["error"] {
  const { code } = original;
  if (!code) return undefined;
  if (replayed.error && endsAlike(replayed, original)) return { code, message: replayed.error };
  if (!Object.hasOwn(ERRORS, code)) return { code, message: `[${code}]` };
  const who = ERRORS[code as ErrorCode].isOurs ? undefined : "The provider";
  return { code, message: new Failure(code as ErrorCode, "", { who }).message };
}
