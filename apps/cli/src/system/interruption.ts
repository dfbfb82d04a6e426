/** A program in the background gets none of the terminal's signals, so we must live to end it. */
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];

/** Aborts at the first signal that would end this process, with the name of that signal as its reason. */
export function watchForInterruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of SIGNALS) process.once(signal, () => controller.abort(signal));
  return controller.signal;
}
