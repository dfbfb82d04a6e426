import { type CallPart, type Content, callsOf, type Step } from "../model/conversation";
import { type Cycle, Cycles } from "../model/cycles";
import type { TakeNote } from "../model/notes";

const LONGEST_CYCLE = 4;
const FEWEST_ROUNDS = 3;
/** What Codex adds to an output that differs in every run: lines in shell mode, and JSON fields in a script's output. */
const RUN_DETAILS = /^(?:Chunk ID|Wall time)\b.*$|\b(?:chunk_id|wall_time_seconds|duration_seconds)[\\":\s]+[\w.+-]+/gm;

/**
 * Adds a line to the result of each step that goes round in circles. It depends only on the steps before, so a longer
 * history keeps the same lines.
 */
export function markLoops(steps: readonly Step[], isFromUser: (step: Step) => boolean, note: TakeNote): void {
  const lines = new Map<CallPart, string>();
  let cycles = new Cycles(LONGEST_CYCLE, FEWEST_ROUNDS, areSameCalls);
  for (const step of steps) {
    if (isFromUser(step)) cycles = new Cycles(LONGEST_CYCLE, FEWEST_ROUNDS, areSameCalls);
    const calls = step.role === "assistant" ? callsOf(step) : [];
    const last = calls.at(-1);
    const cycle = last && cycles.add(calls.map((call) => new ComparedCall(call)));
    if (cycle) lines.set(last, describe(cycle, calls));
  }
  for (const [call, text] of lines) call.result.push({ type: "text", text });
  if (lines.size > 0)
    note({ kind: "history", topic: "tool output", message: "Told the model that it repeats its calls." });
}

function describe({ period, rounds }: Cycle, calls: readonly CallPart[]): string {
  const what = period * calls.length === 1 ? "this same call" : "these same calls";
  return `[You have repeated ${what} ${rounds} times with the same result. If you are waiting for something, go on, and wait longer each time. Otherwise try another way, or tell the user what is in the way.]`;
}

function areSameCalls(some: ComparedCall[], others: ComparedCall[]): boolean {
  return some.length === others.length && some.every((call, at) => call.isSameAs(others[at]));
}

class ComparedCall {
  /** Each result is compared several times, and a thread has megabytes of them. */
  private lasting: string | undefined;

  constructor(private readonly call: CallPart) {}

  isSameAs(other: ComparedCall | undefined): boolean {
    if (this.call.name !== other?.call.name || this.call.arguments !== other.call.arguments) return false;
    return this.lastingResult() === other.lastingResult();
  }

  private lastingResult(): string {
    this.lasting ??= this.call.result.map(lastingPart).join("\n");
    return this.lasting;
  }
}

function lastingPart(part: Content): string {
  return part.type === "text" ? withoutRunDetails(part.text) : part.url;
}

export function withoutRunDetails(text: string): string {
  const mayHaveDetails = ["Chunk ID", "Wall time", "chunk_id", "_seconds"].some((words) => text.includes(words));
  return mayHaveDetails ? text.replace(RUN_DETAILS, "") : text;
}
