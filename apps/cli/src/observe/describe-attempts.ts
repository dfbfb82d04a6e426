import type { Note } from "@dragoman/core";
import { oneLine } from "@dragoman/core/internal";
import { type Attempt, configLines, requestNotes, type Trace } from "@dragoman/proxy/traces";

type Attempts = Pick<Trace, "attempts" | "notes">;

/** The request's own notes, then each attempt with its form and notes. `describeNote` gives a note's lines. */
export function describeAttempts(turn: Attempts, describeNote: (note: Note) => string[]): string[] {
  const notesAt = (places: number[]): string[] =>
    places.flatMap((at) => turn.notes[at] ?? []).flatMap((note) => describeNote(note));
  const attempts = turn.attempts.flatMap((attempt, at) => {
    const lines = [...describeForm(attempt), ...notesAt(attempt.notes)];
    const isPlain = turn.attempts.length === 1 && attempt.isSent && !attempt.failure;
    return isPlain ? lines : [describeAttempt(attempt, at), ...lines.map(indent)];
  });
  return [...notesAt(requestNotes(turn)), ...attempts];
}

/** The config lines for the form that the host took, if that was not the model's own. */
export function recommendConfig(trace: Trace): string[] {
  const lines = trace.attempts.flatMap((attempt) => configLines(attempt, trace)?.split("\n") ?? []);
  return lines.length > 0
    ? ["To start with the form that the provider took, put this in the config:", ...lines.map(indent)]
    : [];
}

function describeAttempt({ provider, model, remedy, isSent, status, failure }: Attempt, at: number): string {
  const answer = [status ? `HTTP ${status}` : isSent ? "no reply" : "not sent", failure?.code].filter(Boolean);
  return oneLine(`attempt ${at + 1}${remedy ? ` (${remedy})` : ""} at ${provider}/${model}: ${answer.join(", ")}`, 400);
}

function describeForm({ settings }: Attempt): string[] {
  const changes = Object.entries(settings).map(([key, value]) => `${key} ${JSON.stringify(value)}`);
  return changes.length > 0 ? [oneLine(`form: ${changes.join(", ")}`, 1200)] : [];
}

function indent(line: string): string {
  return `  ${line}`;
}
