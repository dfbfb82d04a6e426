import type { Settings } from "../model/profile";

/** The windows in Codex's own catalog. These models take more, at twice the price. The first row that matches holds. */
const USUAL_WINDOWS: readonly [RegExp, number][] = [
  [/(^|[/.])gpt-6\.(1-(sol|terra)|2-sol)/, 500_000],
  [/(^|[/.-])gpt-[5-9]/, 272_000],
];

/** What a list says of a model, with no larger a window than Codex itself would use. */
export function withUsualWindow(model: string, listed: Settings): Settings {
  const usual = USUAL_WINDOWS.find(([match]) => match.test(model.toLowerCase()))?.[1];
  return usual && (listed.context_window ?? 0) > usual ? { ...listed, context_window: usual } : listed;
}
