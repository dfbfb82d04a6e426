/** Something that Dragoman changed on the way, for the request's trace. */
export interface Note {
  kind: "repair" | "rejection" | "downgrade" | "dropped" | "retry" | "history";
  message: string;
  before?: string;
  after?: string;
}

export type TakeNote = (note: Note) => void;
