import type { Stage } from "@dragoman/sse";
import type { ModelCall, ReplyEvent } from "../model/events";
import { Failure } from "../model/failure";
import type { TakeNote } from "../model/notes";
import { oneLine } from "../model/one-line";
import { FILE_TOOLS } from "../tools/shapes";
import type { CallGuard, Judgement } from "./calls/call-guard";

export interface CallRules {
  /** Absent when nothing is callable. */
  callGuard: CallGuard | undefined;
  /** Wholly rejected steps since the last user or agent message. */
  rejectedSteps: number;
}

const MOST_REJECTED_STEPS = 3;
const MOST_IDENTICAL_CALLS = 3;
const REPEATED = "Not run: your reply made this same call many times, and only the first ran. Use its result.";

/**
 * Holds calls until the stop reason, because Codex runs each as it arrives and only that tells a whole call from a cut
 * one. Then each goes on with its verdict. Text is not held.
 */
export function judgeCalls(rules: CallRules, note: TakeNote): Stage<ReplyEvent> {
  return (next) => {
    /** Calls, and the reasoning between them, which is signed for its place. */
    const held: ReplyEvent[] = [];
    let heldBlock: string | undefined;
    return {
      push(event) {
        if (held.length === 0 && event.type !== "call") return next.push(event);
        if (event.type === "block-start" && event.kind === "reasoning") heldBlock = event.id;
        if (event.type === "call" || ("id" in event && event.id === heldBlock)) return void held.push(event);
        if (event.type === "finish") {
          const events = withoutRepeats(held.splice(0));
          for (const each of judge(events, event.reason === "length", rules, note)) next.push(each);
          // The cut calls were rejected, and the model will hear why.
          return next.push({ ...event, reason: "stop" });
        }
        next.push(event);
      },
      // Without a stop reason no call is known to be whole, so those held are dropped.
      end: () => next.end(),
    };
  };
}

function judge(events: readonly ReplyEvent[], isCut: boolean, rules: CallRules, note: TakeNote): ReplyEvent[] {
  const { callGuard, rejectedSteps } = rules;
  if (!callGuard) throw new Failure("malformed_call", "it called a tool, and this request allows none");
  const calls = events.flatMap((event) => (event.type === "call" ? [event.call] : []));
  const verdicts = new Map(calls.map((call) => [call, callGuard.judge(isCut ? { ...call, isCut } : call)]));
  rejectRepeats(verdicts);
  const runsNothing = [...verdicts.values()].every((verdict) => verdict.type === "reject" || verdict.isGuess);
  if (rejectedSteps >= MOST_REJECTED_STEPS && runsNothing) {
    throw new Failure("undeclared_tool_call", [...new Set(calls.map((call) => oneLine(call.name, 80)))].join(", "));
  }
  return events.map((event) => {
    const verdict = event.type === "call" && verdicts.get(event.call);
    if (!verdict) return event;
    noteVerdict(event.call, verdict, note);
    return { type: "judged-call", call: event.call, verdict };
  });
}

/** A few identical calls may be meant, such as to start three workers. More are a loop. */
function rejectRepeats(verdicts: Map<ModelCall, Judgement>): void {
  if (verdicts.size <= MOST_IDENTICAL_CALLS) return;
  const groups = new Map<string, ModelCall[]>();
  for (const [call, verdict] of verdicts) {
    if (verdict.type !== "run") continue;
    const key = `${verdict.tool.upstreamName} ${verdict.text}`;
    groups.set(key, [...(groups.get(key) ?? []), call]);
  }
  for (const calls of groups.values()) {
    if (calls.length <= MOST_IDENTICAL_CALLS) continue;
    for (const call of calls.slice(1)) verdicts.set(call, { type: "reject", error: REPEATED });
  }
}

function noteVerdict(call: ModelCall, verdict: Judgement, note: TakeNote): void {
  const before = `${call.namespace ? `${call.namespace}.` : ""}${call.name} ${call.arguments}`;
  if (verdict.type === "reject") {
    note({
      kind: "rejection",
      topic: "call",
      message: `Rejected a call to ${oneLine(call.name, 80)}.`,
      before,
      after: verdict.error,
    });
  } else if (verdict.repairs.length > 0) {
    const message = oneLine(`Repaired a call: ${[...new Set(verdict.repairs)].join(", ")}.`, 300);
    // A script of ours would show nothing of the repair.
    const isOurScript = FILE_TOOLS.some(({ program }) => verdict.text.endsWith(program));
    const after = isOurScript ? undefined : `${verdict.tool.upstreamName} ${verdict.text}`;
    note({ kind: "repair", topic: "call", message, before, after });
  }
}

/** A call that comes twice under one id is one call. */
function withoutRepeats(events: readonly ReplyEvent[]): ReplyEvent[] {
  const seen = new Map<string, ModelCall>();
  return events.filter((event) => {
    if (event.type !== "call" || !event.call.id) return true;
    const { id, name, arguments: text } = event.call;
    const earlier = seen.get(id);
    seen.set(id, event.call);
    return earlier?.name !== name || earlier.arguments !== text;
  });
}
