/** Something that Dragoman changed on the way. It belongs to the attempt that was under way. */
export interface Note {
  /** What was done. */
  kind: "repair" | "rejection" | "downgrade" | "dropped" | "retry" | "history";
  /** What it was done to. */
  topic: NoteTopic;
  message: string;
  before?: string | undefined;
  after?: string | undefined;
}

export type NoteTopic =
  | "call"
  | "effort"
  | "format"
  | "image"
  | "item"
  | "key"
  | "model"
  | "page"
  | "reasoning"
  | "reply"
  | "request"
  | "settings"
  | "summary"
  | "tool output"
  | "tools"
  | "usage";

export type TakeNote = (note: Note) => void;

export const IGNORE_NOTES: TakeNote = () => {};

/** A long history, or a second attempt, would say the same thing many times. Each call, retry and cure keeps its note. */
export function withoutRepeatedNotes(take: TakeNote): TakeNote {
  const taken = new Set<string>();
  return (note) => {
    const mayRepeat = ["repair", "rejection", "retry"].includes(note.kind) || note.topic === "settings";
    const key = `${note.message} ${note.before}`;
    if (!mayRepeat && taken.has(key)) return;
    if (!mayRepeat) taken.add(key);
    take(note);
  };
}
