// Hosts count the output cap, used or not, against the window, the balance and the tokens per minute.
import type { Failure } from "../model/failure";
import { SMALLEST_FITTED_CAP } from "../wires/output-cap";
import { NEARLY_FULL } from "./cure-search";
import { describeCures, type Form, type Lesson, newCures, profileOf } from "./form";
import { SMALLEST_USEFUL_CAP } from "./known-refusals";
import { attemptsOn, type Remedy, type RequestView, type Revision } from "./remedy";
import { wait } from "./wait";

/** After the first, second and later overflows: the cap above which a smaller one is worth a request. */
const WORTH_LOWERING = [SMALLEST_FITTED_CAP, 16_384];
const CAP_WHEN_LIMITED = 32_768;

/** All that these remedies read in a refusal. A number that it does not give is `NaN`. */
export function capHintsIn(said: string): {
  blamesPrompt: boolean;
  limitsTokens: boolean;
  affordable: number;
  excess: number;
} {
  const [, limit, requested] = /Limit:? (\d+), Requested:? (\d+)/i.exec(said) ?? [];
  return {
    // Anthropic and Google count the prompt alone in these.
    blamesPrompt: /prompt is too long|input token count/i.test(said),
    limitsTokens: /\bTPM\b|tokens? (?:per|rate)|too many tokens/i.test(said),
    affordable: Number(/can only afford (\d+)/i.exec(said)?.[1]),
    excess: Number(requested) - Number(limit),
  };
}

/** A thread that is far from filling the window may overflow only because of the room that it asks for. */
export function capForWindow(request: RequestView): Remedy {
  return (failure, { attempts, last: { form } }) => {
    const { code, detail, facts } = failure;
    // With no status, the model ran into the window's end. A 413 is about bytes.
    const mayCountCap = facts.status !== undefined && facts.status !== 413 && !capHintsIn(detail).blamesPrompt;
    if (code !== "context_overflow" || !mayCountCap) return undefined;
    const { outputCap = 0, inputTokens } = request.facts(form);
    const overflows = attemptsOn(form.model, attempts).filter(({ outcome }) => outcome.failure.code === code);
    const isWorthIt = outputCap > (WORTH_LOWERING[overflows.length - 1] ?? Infinity);
    if (!isWorthIt || inputTokens >= NEARLY_FULL * form.model.context_window) return undefined;
    const max_output_tokens = Math.max(SMALLEST_FITTED_CAP, Math.floor(outputCap / 4));
    const lesson: Lesson = { settings: { max_output_tokens }, scope: "request" };
    return withCap(request, form, lesson, failure, " to leave the prompt more room");
  };
}

/** The refusal says how much of the cap a small balance, or a minute's tokens, would cover. */
export function capForQuota(request: RequestView): Remedy {
  return (failure, { last: { form } }) => {
    if (failure.code !== "out_of_quota") return undefined;
    const { outputCap } = request.facts(form);
    const { affordable, excess } = capHintsIn(failure.detail);
    const covered = excess > 0 && outputCap ? outputCap - excess : affordable;
    // The balance falls and the prompt grows with each step, so the cap leaves some over.
    const cap = Math.floor(0.75 * covered);
    if (!(cap >= SMALLEST_USEFUL_CAP && cap < (outputCap ?? Infinity))) return undefined;
    const { max_tokens_field: field } = profileOf(form);
    const settings = { max_output_tokens: cap, max_tokens_field: field === "none" ? "max_tokens" : field } as const;
    return withCap(request, form, { settings, scope: "this thread" }, failure, " to what the balance covers");
  };
}

/** Waits out a limit on tokens as any other, and then asks for fewer. */
export function capForRate(request: RequestView): Remedy {
  return (failure, situation) => {
    const isAboutTokens = failure.code === "rate_limited" && capHintsIn(failure.detail).limitsTokens;
    const again = isAboutTokens && wait(failure, situation);
    if (!again || (request.facts(again.form).outputCap ?? 0) <= CAP_WHEN_LIMITED) return undefined;
    const lesson: Lesson = { settings: { max_output_tokens: CAP_WHEN_LIMITED }, scope: "request" };
    const smaller = withCap(request, again.form, lesson, failure, " to fit the limit on tokens");
    return smaller && { ...again, form: smaller.form, note: smaller.note };
  };
}

/** Nothing if the request would stay the same, as one that is passed through does. */
function withCap(request: RequestView, last: Form, lesson: Lesson, cause: Failure, why: string): Revision | undefined {
  const form = { ...last, kept: [...newCures(last), lesson], trial: undefined };
  if (request.preview(form) === request.preview(last)) return undefined;
  return { kind: "plainer form", form, note: { ...describeCures([lesson], why), before: cause.message } };
}
