import { type Cure, type Form, newCures, profileOf } from "./form";
import { isAboutStaleState, lessonsFrom } from "./known-refusals";
import { type Change, fewerImages, losslessForm, lossyChanges } from "./plain-forms";
import { planAttempts } from "./plan-attempts";
import type { Attempt, RequestView } from "./remedy";

/** A refusal's words are followed only while there would be attempts left for the lossless form and for all together. */
const ATTEMPTS_KEPT_FOR_PLAIN_FORMS = 2;
/** How often in a row the words may mislead before they are ignored. */
const MOST_MISSES = 2;
/** A request this large that is refused in its lossless form too is taken to be too large. */
export const NEARLY_FULL = 0.8;

type TrialKind = NonNullable<Form["trial"]>["kind"];

/** Finds the next form to try after these refusals. Words that are known come first, and then the plain forms. */
export class CureSearch {
  /** The last form, with the cures that got past a complaint and no trial. */
  private readonly base: Form;
  private readonly said: string;
  private readonly refused: ReadonlySet<string>;

  constructor(
    private readonly request: RequestView,
    last: Form,
    private readonly refusals: readonly Attempt[],
    private readonly attemptsLeft: number,
  ) {
    this.refused = new Set(refusals.map(({ form: { kept, trial } }) => request.preview({ ...last, kept, trial })));
    this.said = saidIn(refusals.at(-1));
    const complainsOfOther = complaintIn(this.said) !== complaintIn(saidIn(refusals.at(-2)));
    const withTrial = { ...last, kept: newCures(last), trial: undefined };
    const hasHelped = last.trial && complainsOfOther && (last.trial.kind === "worded" || this.wordedCure(withTrial));
    this.base = hasHelped ? withTrial : { ...last, trial: undefined };
  }

  /** The next form, or why there is none. */
  next(): Form | "overflow" | "hopeless" {
    const { base, request, attemptsLeft } = this;
    const mayFollowWords = attemptsLeft > ATTEMPTS_KEPT_FOR_PLAIN_FORMS && this.countTrials("worded") < MOST_MISSES;
    const worded = mayFollowWords ? this.wordedCure(base) : undefined;
    if (worded) return worded;
    // It loses nothing, but after a refusal that was only a hiccup it would cost every thread its cache.
    const lossless: Cure = { settings: losslessForm(profileOf(base)), scope: "thread", isLossless: true };
    const losslessTrial = trying(base, "lossless", [lossless]);
    if (this.isNew(losslessTrial)) return attemptsLeft > 0 ? losslessTrial : "hopeless";
    if (this.isNearlyFull()) return "overflow";
    const beneath = request.preview(losslessTrial) === request.preview(base) ? [] : [lossless];
    return this.planned(beneath, lossyChanges(profileOf(base), request.facts(base))) ?? "hopeless";
  }

  /** After a request was too heavy though its text is far from filling the window: only its images can be why. */
  withFewerImages(): Form | "overflow" {
    return (!this.isNearlyFull() && this.planned([], fewerImages(this.request.facts(this.base)))) || "overflow";
  }

  private wordedCure(form: Form): Form | undefined {
    const { request, said } = this;
    const fields = Object.keys(JSON.parse(request.preview(form)));
    const lessons = lessonsFrom({ said, fields, ...request.facts(form) }, profileOf(form));
    // What the model signs later is valid again.
    const cures = isAboutStaleState(said) ? [{ staleStates: request.signedStates() }, ...lessons] : lessons;
    return cures.map((cure) => trying(form, "worded", [cure])).find((trial) => this.isNew(trial));
  }

  /** The first attempt of the plan that has not been refused. Each builds on the cures `beneath`. */
  private planned(beneath: readonly Cure[], changes: readonly Change[]): Form | undefined {
    const { base, request, attemptsLeft } = this;
    if (attemptsLeft <= 0) return undefined;
    const formWith = (group: readonly Change[]): Form =>
      trying(base, "planned", [...beneath, ...group.map(({ settings }): Cure => ({ settings, scope: "thread" }))]);
    const applicable = changes.filter(
      (change) => request.preview(formWith([change])) !== request.preview(formWith([])),
    );
    const plan = planAttempts(applicable, attemptsLeft + this.countTrials("planned"));
    return plan.map(formWith).find((form) => this.isNew(form));
  }

  /** Those that were refused on top of the cures that are kept now. */
  private countTrials(kind: TrialKind): number {
    return this.refusals.filter(({ form }) => form.trial?.kind === kind && form.kept === this.base.kept).length;
  }

  private isNew(form: Form): boolean {
    return !this.refused.has(this.request.preview(form));
  }

  private isNearlyFull(): boolean {
    return this.request.facts(this.base).inputTokens >= NEARLY_FULL * this.base.model.context_window;
  }
}

function trying(form: Form, kind: TrialKind, cures: readonly Cure[]): Form {
  return { ...form, trial: { kind, cures } };
}

function saidIn(refusal: Attempt | undefined): string {
  const failure = refusal?.outcome.failure;
  return failure ? `${failure.facts.param ?? ""} ${failure.detail.slice(0, 4000)}` : "";
}

/** Ids, sizes and positions differ from one refusal to the next. */
function complaintIn(said: string): string {
  return said.replace(/[\w-]*\d[\w-]*/g, "");
}
