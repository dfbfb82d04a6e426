import { transcriptForSummary } from "../history/replaced-history";
import { asCount, asString } from "../json/values";
import { estimateJsonTokens } from "../model/estimate-tokens";
import { IGNORE_NOTES } from "../model/notes";
import { slugOf } from "../model/profile";
import { curesOf, type Form } from "../recovery/form";
import type { RequestView } from "../recovery/remedy";
import { readRequestFacts, type SentFacts } from "../recovery/request-facts";
import { isPassthrough } from "../wires/is-passthrough";
import { translate } from "../wires/translate";
import { upstreamFields } from "../wires/transport";
import type { CodexTurn } from "./codex-turn";
import { passThrough } from "./passthrough/pass-through";
import { type RequestSource, readPrompt } from "./read-conversation";

const KEPT_CHARACTERS = 100;

/** Codex's request as the remedies see it. */
export function viewRequest(
  codex: CodexTurn,
  canShrinkImages: boolean,
  smallerPart: RequestView["smallerPart"],
): RequestView {
  const { input, compaction } = codex.request;
  const previews = new Map<string, string>();
  return {
    isSummary: compaction !== undefined,
    // Each form is encoded once, because that takes long for a large request and holds up other turns.
    preview(form) {
      const key = keyOf(form);
      const preview = previews.get(key) ?? previewOf(codex.askedIn(form).sourceFor(form, IGNORE_NOTES));
      previews.set(key, preview);
      return preview;
    },
    facts: (form) => factsOf(codex.askedIn(form).sourceFor(form, IGNORE_NOTES), canShrinkImages),
    signedStates: () => input.flatMap((item) => (item.type === "reasoning" && asString(item.encrypted_content)) || []),
    transcript: (model) => transcriptForSummary(input, model.context_window),
    smallerPart,
  };
}

function keyOf(form: Form): string {
  const cures = curesOf(form).map((cure) => ("settings" in cure ? cure.settings : cure.staleStates.length));
  return JSON.stringify([
    slugOf(form.model),
    cures,
    form.nudge,
    form.trimLevel,
    form.dropsTools,
    form.part?.number,
    form.part?.end,
  ]);
}

/** Long texts are cut to their ends and length, because a search compares dozens of forms of a request of any size. */
function previewOf(source: RequestSource): string {
  const { profile } = source;
  const { body, headers } = (isPassthrough(profile) ? passThrough(source) : translate(readPrompt(source), IGNORE_NOTES))
    .request;
  // Images are scaled later, just before they are sent.
  const beside = { headers, imageSide: profile.max_image_side };
  const fields = Object.entries({ ...upstreamFields(body, profile), "": beside });
  // The same fields in another order are the same request.
  return JSON.stringify(Object.fromEntries(fields.sort(([a], [b]) => a.localeCompare(b))), abbreviate);
}

function abbreviate(_key: string, value: unknown): unknown {
  if (typeof value !== "string" || value.length <= 3 * KEPT_CHARACTERS) return value;
  return `${value.slice(0, KEPT_CHARACTERS)} ${value.length} ${value.slice(-KEPT_CHARACTERS)}`;
}

function factsOf(source: RequestSource, canShrinkImages: boolean): SentFacts {
  if (!isPassthrough(source.profile)) return readRequestFacts(readPrompt(source), canShrinkImages);
  // No cure changes the images, effort or search of a request that passes through.
  const { body, input } = source.request;
  const outputCap = asCount(body.max_output_tokens) || undefined;
  const inputTokens = estimateJsonTokens({ ...body, input });
  return { images: 0, smallerSide: undefined, effort: undefined, hasSearch: false, outputCap, inputTokens };
}
