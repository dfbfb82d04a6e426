import type { Profile, Settings } from "../model/profile";

/** A change of settings that got a request past a host. */
export interface Lesson {
  /** Its `omit_fields` add to the profile's. Every other setting replaces. */
  settings: Settings;
  /**
   * Whom it may hold for. `model`: it loses nothing. `thread`: it loses something, so it holds for others only once
   * a second thread has needed it. `this thread`: it may not be about the host at all. `request`: it follows from
   * this request's size.
   */
  scope: "model" | "thread" | "this thread" | "request";
  /** For a narrower scope than `model`: it loses nothing, so there is no need to test it again. */
  isLossless?: boolean;
}

export function applyLessons(profile: Profile, lessons: readonly Lesson[]): Profile {
  let changed = profile;
  for (const { settings } of lessons) {
    const omit_fields = [...new Set([...changed.omit_fields, ...(settings.omit_fields ?? [])])];
    changed = { ...changed, ...settings, omit_fields } as Profile;
  }
  return changed;
}

/** The names of the settings that these lessons change. */
export function changedSettings(lessons: readonly Lesson[]): (keyof Settings)[] {
  return [...new Set(lessons.flatMap(({ settings }) => Object.keys(settings) as (keyof Settings)[]))];
}

/** The lines of the config file that make lessons permanent. `profile` has them applied. */
export function configLines(profile: Profile, lessons: readonly Lesson[]): string {
  const { provider, model } = profile;
  const lines = changedSettings(lessons).map((key) => `${key} = ${JSON.stringify(profile[key])}`);
  const name = /^[\w-]+$/.test(provider) ? provider : JSON.stringify(provider);
  return [`[providers.${name}.models.${JSON.stringify(model)}]`, ...lines].join("\n");
}
