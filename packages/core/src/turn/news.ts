// The words in which the user hears of what changes the bill or the work.
import type { Notice } from "../history/notices";
import { ERRORS, type ErrorCode } from "../model/error-catalogue";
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
  const { cause = "did not answer", isOurs } = why ? ERRORS[why] : {};
  const reason = isOurs ? `For ${slugOf(first)}, Dragoman ${cause}.` : `${slugOf(first)} ${cause}.`;
  const before = priceOf(first);
  const price = `Price: ${priceOf(model) ?? "not known"}${before ? ` (before: ${before})` : ""}.`;
  return { headline: `${slugOf(model)} has taken over.`, detail: `${reason} ${price}` };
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
          detail: "Its host refused the request otherwise. That is tested again in a few steps.",
        }
      : [],
  );
}
