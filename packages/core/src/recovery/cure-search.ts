import type { Prompt } from "../model/ask";
import type { Failure } from "../model/failure";
import { applyCures, type Cure, dropSignedReasoning } from "./cure";
import { isAboutStaleState, lessonsFrom } from "./known-refusals";
import { type Change, fewerImages, losslessForm, lossyChanges } from "./plain-forms";
import { planAttempts } from "./plan-attempts";
import type { Preview } from "./recovery";
import { readRequestFacts, type SentFacts } from "./request-facts";

/** A refusal's words are followed only while there would be attempts left for the lossless form and for all together. */
const ATTEMPTS_KEPT_FOR_PLAIN_FORMS = 2;
/** How often in a row the words may mislead before they are ignored. */
const MOST_MISSES = 2;
/** A request this large that is refused in its lossless form too is taken to be too large. */
const NEARLY_FULL = 0.8;

/** One request's search for a form that its host takes. Words that are known come first, and then the plain forms. */
export class CureSearch {
  /** Cures that got past a complaint. */
  private kept: Cure[] = [];
  /** What the latest attempt added to them. */
  trial: Cure[] = [];
  private isTrialWorded = false;
  private misses = 0;
  private lastComplaint: string | undefined;
  /** The attempts that are left, once the lossless form has been refused. */
  private plan: Cure[][] | undefined;
  private readonly refused = new Set<string>();
  private readonly previews = new Map<string, string>();

  constructor(
    private readonly first: Prompt,
    private readonly preview: Preview,
    private readonly canShrinkImages: boolean,
  ) {}

  get cures(): Cure[] {
    return [...this.kept, ...this.trial];
  }

  get prompt(): Prompt {
    return applyCures(this.first, this.cures);
  }

  /** After a refusal: moves on to the next form, or says why there is none. */
  advance(failure: Failure, attemptsLeft: number): "changed" | "overflow" | "hopeless" {
    this.refused.add(this.previewWith(this.cures));
    const said = `${failure.facts.param ?? ""} ${failure.detail.slice(0, 4000)}`;
    this.judgeTrial(said);
    const mayFollowWords = attemptsLeft > ATTEMPTS_KEPT_FOR_PLAIN_FORMS && this.misses < MOST_MISSES;
    const worded = mayFollowWords ? this.wordedCure(said, this.kept) : undefined;
    this.isTrialWorded = worded !== undefined;
    if (worded) return this.try([worded]);
    // It loses nothing, but after a refusal that was only a hiccup it would cost every thread its cache.
    const settings = losslessForm(applyCures(this.first, this.kept).profile);
    const lossless: Cure = { settings, scope: "thread", isLossless: true };
    if (this.isNew([lossless])) return attemptsLeft > 0 ? this.try([lossless]) : "hopeless";
    const facts = this.factsWith(this.kept);
    if (facts.fill >= NEARLY_FULL) return "overflow";
    const base = this.changesAnything(this.kept, lossless) ? [lossless] : [];
    this.plan ??= this.planFor(base, lossyChanges(this.first.profile, facts), attemptsLeft);
    return this.tryPlanned(attemptsLeft);
  }

  /** After a request was too heavy though its text is far from filling the window: only its images can be why. */
  advanceByImages(attemptsLeft: number): "changed" | "overflow" {
    this.refused.add(this.previewWith(this.cures));
    const facts = this.factsWith(this.kept);
    this.plan ??= facts.fill < NEARLY_FULL ? this.planFor([], fewerImages(facts), attemptsLeft) : [];
    return this.tryPlanned(attemptsLeft) === "changed" ? "changed" : "overflow";
  }

  /** For a failure that is no refusal, and names its cure. */
  addToKept(cure: Cure): "changed" {
    this.kept = this.cures;
    return this.try([cure]);
  }

  /** Keeps the latest trial if the host now complains of something else. */
  private judgeTrial(said: string): void {
    // Ids, sizes and positions differ from one refusal to the next.
    const complaint = said.replace(/[\w-]*\d[\w-]*/g, "");
    const isOther = complaint !== this.lastComplaint;
    this.lastComplaint = complaint;
    if (isOther && (this.isTrialWorded || this.wordedCure(said, this.cures))) {
      this.kept = this.cures;
      this.misses = 0;
      this.plan = undefined;
    } else if (this.isTrialWorded) this.misses++;
    this.trial = [];
  }

  private wordedCure(said: string, cures: readonly Cure[]): Cure | undefined {
    const prompt = applyCures(this.first, cures);
    const fields = Object.keys(JSON.parse(this.previewWith(cures)));
    const lessons = lessonsFrom({ said, fields, ...this.factsWith(cures) }, prompt.profile);
    const candidates = isAboutStaleState(said) ? [dropSignedReasoning(prompt, this.preview), ...lessons] : lessons;
    return candidates.find((cure) => !this.refused.has(this.previewWith([...cures, cure])));
  }

  /** `base` is what every planned attempt builds on. */
  private planFor(base: readonly Cure[], changes: readonly Change[], slots: number): Cure[][] {
    const before = [...this.kept, ...base];
    const applicable = changes.filter((change) => this.changesAnything(before, asCure(change)));
    return planAttempts(applicable, slots).map((group) => [...base, ...group.map(asCure)]);
  }

  private tryPlanned(attemptsLeft: number): "changed" | "hopeless" {
    const next = attemptsLeft > 0 ? this.plan?.find((cures) => this.isNew(cures)) : undefined;
    return next ? this.try(next) : "hopeless";
  }

  private try(cures: Cure[]): "changed" {
    this.trial = cures;
    return "changed";
  }

  private isNew(cures: readonly Cure[]): boolean {
    return !this.refused.has(this.previewWith([...this.kept, ...cures]));
  }

  private changesAnything(cures: readonly Cure[], added: Cure): boolean {
    return this.previewWith(cures) !== this.previewWith([...cures, added]);
  }

  /** Each form is encoded once, because that takes long for a large request and holds up other turns. */
  private previewWith(cures: readonly Cure[]): string {
    const key = JSON.stringify(cures.map((cure) => ("settings" in cure ? cure.settings : cure.staleStates.size)));
    const preview = this.previews.get(key) ?? this.preview(applyCures(this.first, cures));
    this.previews.set(key, preview);
    return preview;
  }

  private factsWith(cures: readonly Cure[]): SentFacts {
    return readRequestFacts(applyCures(this.first, cures), this.canShrinkImages);
  }
}

function asCure({ settings }: Change): Cure {
  return { settings, scope: "thread" };
}
