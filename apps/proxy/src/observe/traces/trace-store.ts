import type { Note, Profile, RequestHeaders, Services } from "@dragoman/core";
import type { ReplyRecording } from "../../upstream/reply-recording";
import { shortenBodies } from "./shorten-bodies";
import type { Attempt, Trace } from "./trace";
import type { WholeTexts } from "./whole-texts";

/** A request's content. It is only ever in memory. */
export interface Bodies {
  request: Buffer;
  /** `request` is not as Codex sent it, but as the turn read it. */
  isRewritten?: boolean;
  /** Only those that translation reads. */
  headers: RequestHeaders;
  isCompactEndpoint: boolean;
  /** The models that the request could go to, in order. */
  profiles: Profile[];
  /** Those of the first model. */
  services?: Services;
  /** One for each attempt that was sent. */
  exchanges: Exchange[];
  /** The provider that the failure is blamed on. */
  failedBy?: string | undefined;
  /** What was cut from the requests to fit the budget, in sentences. */
  omissions?: string[] | undefined;
  whole?: WholeTexts;
}

export interface Exchange {
  attempt: Attempt;
  path: string;
  /** In the end, no more than two of a turn's exchanges keep it. */
  sent: Buffer | undefined;
  reply: ReplyRecording;
}

export interface Entry {
  trace: Trace;
  bodies: Bodies | undefined;
  /** The file that a redacted copy was made from. */
  savedReport?: string;
}

const MOST_TRACES = 1000;
/** So many of the latest failures keep their bodies longest. */
export const KEPT_FAILURES = 20;

/** The latest traces, with as many of their bodies as a byte budget allows. */
export class TraceStore {
  /** Grows with every change, so that a reader can tell when there is nothing new. */
  version = 0;
  private readonly entries = new Map<string, Entry>();
  /** Finished entries that have bodies, oldest first, with what each weighs. */
  private readonly weights = new Map<Entry, number>();
  private bytes = 0;

  constructor(private readonly budget: number) {}

  get all(): Entry[] {
    return [...this.entries.values()];
  }

  find(id: string): Entry | undefined {
    return this.entries.get(id.toLowerCase());
  }

  open(entry: Entry): void {
    this.version++;
    this.entries.set(entry.trace.id, entry);
    for (const oldest of this.entries.values()) {
      if (this.entries.size <= MOST_TRACES) break;
      this.forgetBodies(oldest);
      this.entries.delete(oldest.trace.id);
    }
  }

  close(entry: Entry): void {
    this.version++;
    // With half of the budget at most, a large failure does not push out the one before it.
    if (entry.bodies && entry.trace.outcome === "failed")
      shortenBodies(entry.bodies, () => weigh(entry) <= this.budget / 2);
    const weight = weigh(entry);
    if (!entry.bodies || weight > this.budget || !this.entries.has(entry.trace.id)) {
      this.forgetBodies(entry);
      return;
    }
    this.weights.set(entry, weight);
    this.bytes += weight;
    while (this.bytes > this.budget) this.forgetBodies(this.nextToForget(entry));
  }

  private nextToForget(newest: Entry): Entry {
    let failures = 0;
    for (const entry of this.weights.keys()) {
      if (entry.trace.outcome !== "failed" && entry !== newest) return entry;
      if (++failures > KEPT_FAILURES) break;
    }
    return this.weights.keys().next().value ?? newest;
  }

  private forgetBodies(entry: Entry): void {
    this.bytes -= this.weights.get(entry) ?? 0;
    this.weights.delete(entry);
    entry.bodies = undefined;
    entry.trace.notes = entry.trace.notes.map(withoutContent);
  }
}

/** What a repair changed is content too. */
export function withoutContent(note: Note): Note {
  const quotes = note.kind === "repair" || note.kind === "rejection" || note.kind === "dropped";
  return quotes ? { ...note, before: undefined, after: undefined } : note;
}

/** All that is missing from these bodies, in sentences. */
export function omissionsOf({ omissions = [], exchanges }: Bodies): string[] {
  const isReplyCut = exchanges.some(({ reply }) => reply.isTruncated);
  return isReplyCut ? [...omissions, "Of a reply, only the first 2 MiB were kept."] : omissions;
}

function weigh({ trace, bodies }: Entry): number {
  const notes = trace.notes.reduce((sum, { before = "", after = "" }) => sum + 2 * (before.length + after.length), 0);
  if (!bodies) return notes;
  const exchanges = bodies.exchanges.reduce((sum, { sent, reply }) => sum + (sent?.length ?? 0) + reply.size, 0);
  return notes + exchanges + 2 * (bodies.whole?.characters ?? 0) + bodies.request.length;
}
