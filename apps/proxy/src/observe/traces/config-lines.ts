import { stringify } from "smol-toml";
import { type Attempt, type Trace, wasAnswered } from "./trace";

/** The config that gives an attempt's form from the start. Nothing unless that is the form that the host took. */
export function configLines(attempt: Attempt, trace: Trace): string | undefined {
  const { provider, model } = attempt;
  // A copy's forms come from a replay. What a host refuses in a title or a recap, it may well take in a thread.
  if (trace.copy || trace.role === "title" || trace.isCodexsOwn) return undefined;
  const taken = trace.attempts.findLast((each) => wasAnswered(each, trace));
  if (attempt !== taken) return undefined;
  const settings = hostsSettings(attempt, trace.attempts);
  if (Object.keys(settings).length === 0) return undefined;
  return stringify({ providers: { [provider]: { models: { [model]: settings } } } }).trim();
}

/** An output cap may follow from a low balance, and not from the host. Only the turn that found it can tell. */
function hostsSettings({ settings }: Attempt, attempts: readonly Attempt[]): Attempt["settings"] {
  const { max_output_tokens: cap, max_tokens_field: _, ...others } = settings;
  if (cap === undefined) return settings;
  const at = attempts.findIndex((each) => each.settings.max_output_tokens === cap);
  const before = attempts[at]?.remedy === "plainer form" ? attempts[at - 1] : undefined;
  if (!before) return others;
  return before.failure?.code === "out_of_quota" ? { ...hostsSettings(before, attempts), ...others } : settings;
}
