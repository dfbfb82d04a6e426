import { IGNORE_NOTES, type Note, type TakeNote } from "../model/notes";
import { oneLine } from "../model/one-line";

const MOST_NOTES = 20;

/** What a decoder says about one reply. Each thing is said once, however many events show it. */
export class ReplyNotes {
  private readonly said = new Set<string>();

  constructor(private readonly take: TakeNote = IGNORE_NOTES) {}

  /** `what` reads after "The reply held". `name` is the provider's word for it. */
  dropped(what: string, name?: unknown): void {
    const named = typeof name === "string" ? `${what} "${oneLine(name, 60)}"` : what;
    this.once("dropped", `The reply held ${named}, which Codex does not get.`);
  }

  repaired(message: string): void {
    this.once("repair", message);
  }

  private once(kind: Note["kind"], message: string): void {
    if (this.said.has(message) || this.said.size >= MOST_NOTES) return;
    this.said.add(message);
    this.take({ kind, topic: "reply", message });
  }
}
