// The words in which the user hears of what changes the bill or the work.
import type { Notice } from "../history/notices";
import { ERRORS, type ErrorCode } from "../model/error-catalogue";
import { localTime } from "../model/failure";
import { type Profile, slugOf } from "../model/profile";
import { type Form, lastingSettings, plainForm } from "../recovery/form";
import type { Attempt, RequestView, Revision } from "../recovery/remedy";

const LONGEST_SILENT_WAIT_MS = 2000;
const THINKING_FIELDS = ["reasoning", "reasoning_effort", "thinking", "enable_thinking"];

/** What to show while this revision is tried, if anything. */
export function statusFor({ kind, form, waitMs = 0 }: Revision, attempts: readonly Attempt[]): string | undefined {
  const { provider } = form.model;
  const code = attempts.findLast((attempt) => attempt.form.model === form.model)?.outcome.failure.code;
  if (!code) return undefined;
  if (code === "model_loading") return `${provider} is loading ${form.model.model}`;
  if (kind === "plainer form") return `Looking for a form of request that ${provider} takes`;
  const waitedMs = attempts.reduce((sum, attempt) => sum + attempt.waitMs, waitMs);
  if (waitMs === 0 || waitedMs <= LONGEST_SILENT_WAIT_MS) return undefined;
  return `Waiting ${Math.ceil(waitMs / 1000)} s: ${provider} ${ERRORS[code].cause}`;
}

/** `why` is how the first model failed. A price is a few words, if it is known. */
export function takeoverNotice(
  model: Profile,
  first: Profile,
  why: ErrorCode | undefined,
  priceOf: (model: Profile) => string | undefined,
): Notice {
  const before = priceOf(first);
  const price = `Price: ${priceOf(model) ?? "not known"}${before ? ` (before: ${before})` : ""}.`;
  return { headline: `${slugOf(model)} has taken over.`, detail: `${reasonFor(first, why)} ${price}` };
}

/** For the summary that Codex asks of the model that the user is leaving. `first` is that model, if it was asked. */
export function successorNotice({ model, part }: Form, first: Profile | undefined, why: ErrorCode | undefined): Notice {
  const reason = first ? reasonFor(first, why) : "Codex needed one for the change of model.";
  const parts = part && part.number > 1 ? ` It read the thread in ${part.number} parts.` : "";
  return { headline: `${slugOf(model)} wrote the thread's summary.`, detail: reason + parts };
}

function reasonFor(model: Profile, why: ErrorCode | undefined): string {
  const { cause = "did not answer", isOurs } = why ? ERRORS[why] : {};
  return isOurs ? `For ${slugOf(model)}, Dragoman ${cause}.` : `${slugOf(model)} ${cause}.`;
}

/** An error is that of the last model asked. This adds when another's quota is back, if it said so. */
export function earlierQuota(attempts: readonly Attempt[]): string | undefined {
  const last = attempts.at(-1)?.form.model.provider;
  const spent = attempts.find(
    ({ form, outcome }) => form.model.provider !== last && outcome.failure.code === "out_of_quota",
  );
  if (!spent) return undefined;
  const { resetsAt } = spent.outcome.failure.facts;
  return `Also, ${reasonFor(spent.form.model, "out_of_quota")}${resetsAt ? ` It resets ${localTime(resetsAt)}.` : ""}`;
}

/** One for each of thinking, sight and search that this form's cures have cost. */
export function lossNotices(form: Form, request: RequestView): Notice[] {
  const { efforts, thinking, omit_fields = [], images, web_search } = lastingSettings(form);
  const omitsThinking = omit_fields.some(
    (field) => THINKING_FIELDS.includes(field) && !form.model.omit_fields.includes(field),
  );
  const losesThinking = efforts?.length === 0 || thinking === "none" || omitsThinking;
  if (!losesThinking && images !== false && web_search !== "none") return [];
  const asked = request.facts(plainForm(form.model));
  const losses = [
    losesThinking && asked.effort && asked.effort !== "none" && "your thinking level",
    images === false && asked.images > 0 && "images",
    web_search === "none" && asked.hasSearch && "web search",
  ];
  return losses.flatMap((lost) =>
    lost
      ? {
          headline: `${slugOf(form.model)} is now asked without ${lost}.`,
          detail: "Its provider refused the request otherwise. That is tested again in a few turns.",
        }
      : [],
  );
}
