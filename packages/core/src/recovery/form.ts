import type { Step } from "../model/conversation";
import type { Note } from "../model/notes";
import type { Profile, Settings } from "../model/profile";

/** A change of settings that gets a request past a host. */
export interface Lesson {
  /** Its `omit_fields` add to the profile's. Every other setting replaces. */
  settings: Settings;
  /**
   * Whom it may hold for. `model`: it loses nothing. `thread`: it may lose something, so it holds for others only once
   * a second thread has needed it. `this thread`: it may not be about the host at all. `request`: it follows from
   * this request's size.
   */
  scope: "model" | "thread" | "this thread" | "request";
  /** For a narrower scope than `model`: it loses nothing, so there is no need to test it again. */
  isLossless?: boolean;
}

/** One way to ask differently: other settings, or signed reasoning to leave out. */
export type Cure = Lesson | { staleStates: readonly string[] };

/** Whom an attempt asks, and how its prompt differs from what Codex sent. None of it enters Codex's history. */
export type Form = Readonly<{
  /** As the config gives it, with no cure. */
  model: Profile;
  /** What this host has needed in earlier requests. */
  recalled: readonly Cure[];
  /** More of those, which this attempt does without in case the need has passed. */
  tested: readonly Lesson[];
  /** Cures that got this request past a complaint. */
  kept: readonly Cure[];
  /** What is being tried on top of them, and why: the refusal named it, it loses nothing, or its turn has come. */
  trial: { kind: "worded" | "lossless" | "planned"; cures: readonly Cure[] } | undefined;
  /** A last user message that says what was wrong with a reply that Codex never got. */
  nudge: string;
  /** Replies that Codex did get, each with what the model is told about it. */
  followUps: readonly Step[];
  /** How hard to cut tool output so that a summary request fits. 0 for not at all. */
  trimLevel: number;
  /** A summary request has the thread's tools only for the cache's sake, so it goes without once it has failed. */
  dropsTools: boolean;
  /** Takes the place of a history that is too long for the model to summarise at once. */
  part?: SummaryPart | undefined;
}>;

/** One stretch of a thread's transcript. */
export interface SummaryPart {
  /** What the model is shown: the stretch, after the summary of all before it. */
  text: string;
  /** From 1. */
  number: number;
  /** Where the stretch ends in the transcript, and how many bytes it was allowed. */
  end: number;
  size: number;
  isLast: boolean;
}

/** The request as Codex sent it. */
export function plainForm(model: Profile): Form {
  const cures = { recalled: [], tested: [], kept: [], trial: undefined };
  return { model, ...cures, nudge: "", followUps: [], trimLevel: 0, dropsTools: false };
}

/** The cures that were found in this request. */
export function newCures({ kept, trial }: Form): Cure[] {
  return [...kept, ...(trial?.cures ?? [])];
}

export function curesOf(form: Form): Cure[] {
  return [...form.recalled, ...newCures(form)];
}

/** The model's profile with every cure applied. */
export function profileOf(form: Form): Profile {
  let profile = form.model;
  for (const { settings } of lessonsIn(curesOf(form))) {
    const omit_fields = [...new Set([...profile.omit_fields, ...(settings.omit_fields ?? [])])];
    profile = { ...profile, ...settings, omit_fields } as Profile;
  }
  return profile;
}

export function staleStatesOf(form: Form): Set<string> {
  return new Set(curesOf(form).flatMap((cure) => ("staleStates" in cure ? cure.staleStates : [])));
}

/** The config settings that would give this form from the start. Those that follow from one request's size are left out. */
export function lastingSettings(form: Form): Settings {
  const profile = profileOf(form);
  const lasting = lessonsIn(curesOf(form)).filter(({ scope }) => scope !== "request");
  return Object.fromEntries(namesOf(lasting).map((name) => [name, profile[name]]));
}

/** `why` ends the sentence. */
export function describeCures(cures: readonly Cure[], why: string): Note {
  const names = namesOf(lessonsIn(cures)).join(", ");
  if (names) return { kind: "downgrade", topic: "settings", message: `Changed ${names}${why}.` };
  const message = "Left out signed reasoning that the provider no longer accepts.";
  return { kind: "downgrade", topic: "reasoning", message };
}

function lessonsIn(cures: readonly Cure[]): Lesson[] {
  return cures.filter((cure) => "settings" in cure);
}

function namesOf(lessons: readonly Lesson[]): (keyof Settings)[] {
  return [...new Set(lessons.flatMap(({ settings }) => Object.keys(settings) as (keyof Settings)[]))];
}
