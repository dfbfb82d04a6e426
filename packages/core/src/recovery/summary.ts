import { TRIM_LEVELS } from "../history/trim-results";
import type { ErrorCode } from "../model/error-catalogue";
import type { Form } from "./form";
import type { Remedy, RequestView } from "./remedy";

/** The model was reached and gave no summary. After any other failure, a later try may still get one. */
const GAVE_NO_SUMMARY: readonly ErrorCode[] = [
  "no_summary",
  "empty_reply",
  "endless_reply",
  "out_of_output",
  "malformed_call",
  "model_refused",
];

const MAY_NEED_LESS: readonly ErrorCode[] = ["context_overflow", "provider_refused_request", "no_tool_support"];

/** A model that takes over may have a far smaller window than the thread. To cut the thread down to it would lose most. */
export function summariseInParts(request: RequestView): Remedy {
  return ({ code, message: before }, { last }) => {
    const part = request.isSummary && code === "context_overflow" ? request.smallerPart(last.form) : undefined;
    if (!part) return undefined;
    const message = "Split the thread into parts that the model can summarise.";
    const form = { ...last.form, kept: [], trial: undefined, part };
    return { kind: "next part", form, note: { kind: "downgrade", topic: "summary", message, before } };
  };
}

/**
 * Takes the tools out of a summary request that is refused, and then cuts tool output until it fits. Codex has no other
 * way out of a thread that has overflowed. The tools go first, because the summary loses nothing by that.
 */
export function shortenSummary(request: RequestView): Remedy {
  return ({ code, message: before }, { last }) => {
    if (!request.isSummary || !MAY_NEED_LESS.includes(code)) return undefined;
    const refused: Form = { ...last.form, kept: [], trial: undefined };
    const lastLevel = code === "context_overflow" ? TRIM_LEVELS.length : 0;
    for (let { trimLevel } = refused; trimLevel <= lastLevel; trimLevel++) {
      const form = { ...refused, dropsTools: true, trimLevel };
      if (request.preview(form) === request.preview(refused)) continue;
      const change = trimLevel > 0 ? "Shortened tool output" : "Left out the tools";
      const message = `${change} so that the thread can be summarised.`;
      return { kind: "plainer form", form, note: { kind: "downgrade", topic: "summary", message, before } };
    }
    return undefined;
  };
}

/** A full thread cannot go on without a summary, so when no model gives one, a shortened transcript takes its place. */
export function transcriptAsSummary(request: RequestView): Remedy {
  return ({ code, message: before }, { last }) => {
    if (!request.isSummary || !GAVE_NO_SUMMARY.includes(code)) return undefined;
    const message = "The model gave no summary, so a shortened transcript takes its place.";
    const note = { kind: "downgrade", topic: "summary", message, before } as const;
    return { kind: "substitute", text: request.transcript(last.form.model), inputTokens: 0, note };
  };
}
