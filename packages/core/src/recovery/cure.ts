import { type Prompt, revise } from "../model/ask";
import type { Note } from "../model/notes";
import { applyLessons, changedSettings, configLines, type Lesson } from "./lesson";
import type { Preview, Recovery } from "./recovery";

/** One way to ask differently: other settings, or signed reasoning to leave out. */
export type Cure = Lesson | { staleStates: ReadonlySet<string> };

export function applyCures(prompt: Prompt, cures: readonly Cure[]): Prompt {
  if (cures.length === 0) return prompt;
  const stale = cures.flatMap((cure) => ("staleStates" in cure ? [cure.staleStates] : []));
  const { replays } = prompt.revisions;
  return revise(
    { ...prompt, profile: applyLessons(prompt.profile, lessonsIn(cures)) },
    { replays: (state) => !stale.some((states) => states.has(state)) && replays(state) },
  );
}

/** Leaves out the signed reasoning that this prompt would send. What the model signs later is valid again. */
export function dropSignedReasoning(prompt: Prompt, preview: Preview): Cure {
  const staleStates = new Set<string>();
  const collect = (state: string): boolean => {
    staleStates.add(state);
    return false;
  };
  preview(revise(prompt, { replays: collect }));
  return { staleStates };
}

/** `cured` is the prompt with the cures applied. */
export function describeCures(cures: readonly Cure[], cured: Prompt): Note {
  const kind = "downgrade";
  const lessons = lessonsIn(cures);
  if (lessons.length === 0) return { kind, message: "Left out signed reasoning that the provider no longer accepts." };
  const changed = changedSettings(lessons).join(", ");
  if (lessons.some(({ scope }) => scope === "request"))
    return { kind, message: `Changed ${changed} for this request.` };
  const message = `Changed ${changed} for this host. If that helped, these config lines make it permanent.`;
  return { kind, message, after: configLines(cured.profile, lessons) };
}

/** The prompt with what this host has taught earlier requests. */
export function recall(prompt: Prompt, { memory, now, note }: Recovery, tested: readonly Lesson[] = []): Prompt {
  const lessons = memory.recall(prompt.profile, prompt.thread, now()).filter((lesson) => !tested.includes(lesson));
  const profile = applyLessons(prompt.profile, lessons);
  if (lessons.length > 0) {
    const message = `Changed ${changedSettings(lessons).join(", ")}, as this host has needed before.`;
    note({ kind: "downgrade", message, after: configLines(profile, lessons) });
  }
  return revise({ ...prompt, profile }, { replays: (state) => !memory.isStale(profile, state) });
}

/** Keeps cures that have worked. */
export function remember(cures: readonly Cure[], prompt: Prompt, { memory, now }: Recovery): void {
  const { profile, thread, isErrand } = prompt;
  // A host that refuses a title's low effort must not cost other threads theirs.
  if (isErrand) return;
  for (const cure of cures) {
    if ("staleStates" in cure) memory.markStale(profile, [...cure.staleStates]);
    else memory.learn(profile, thread, cure, now());
  }
}

function lessonsIn(cures: readonly Cure[]): Lesson[] {
  return cures.filter((cure) => "settings" in cure);
}
