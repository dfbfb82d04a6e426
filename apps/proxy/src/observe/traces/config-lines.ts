import { stringify } from "smol-toml";
import { type Attempt, type Trace, wasAnswered } from "./trace";

/** The config that gives an attempt's form from the start. Nothing unless that is the form that the host took. */
export function configLines(attempt: Attempt, trace: Trace): string | undefined {
  const { provider, model, settings } = attempt;
  // A copy's forms come from a replay. What a host refuses in a title or a recap, it may well take in a thread.
  if (trace.copy || trace.role === "title" || trace.isCodexsOwn) return undefined;
  const taken = trace.attempts.findLast((each) => wasAnswered(each, trace));
  if (attempt !== taken || Object.keys(settings).length === 0) return undefined;
  return stringify({ providers: { [provider]: { models: { [model]: settings } } } }).trim();
}
