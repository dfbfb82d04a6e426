import type { Stumble } from "../model/ask";
import { type Step, textContent } from "../model/conversation";
import { ERRORS, type ErrorCode } from "../model/error-catalogue";
import { type Attempt, attemptsOn, type Remedy, type RequestView } from "./remedy";

/** What the model is told about its last reply. */
const NUDGES: Partial<Record<ErrorCode, string>> = {
  no_summary:
    "Your last reply was not a whole summary, and no tool can be called now. Write the summary in plain text: the goal, what was done and found, and what is left. All that it leaves out is lost, but keep it short enough to finish.",
  out_of_output:
    "Your last reply hit the output limit and was lost. Think less, and split large content over several calls.",
  off_schema: "Answer with JSON that matches the schema, and nothing else.",
  empty_reply:
    "Your last reply had no answer and no tool call. Reasoning is not shown, and a call inside it does not run. Give your answer now, or make the call, outside your reasoning.",
  malformed_call:
    "The tool call in your last reply could not be read, so nothing ran. Call a declared tool, with valid JSON as its arguments. If you have no tools, answer in plain text.",
  endless_reply: "Your last reply kept repeating itself and was lost. Think less, and take the next step now.",
};

const IF_MEANT =
  "If you meant to act, make the call now through the tool-calling interface, and do not write it as text.";

/** What the model is told. None repeats the call, which may be a quotation of somebody else's words. */
const STUMBLES: Record<Stumble["kind"], string> = {
  written: `Your last message has what looks like a tool call written as text, so nothing ran. ${IF_MEANT} If it was only a quotation or an example, do nothing: call no tool, and answer with the one word NONE.`,
  announced:
    "Your last message announced a step and stopped, so nothing ran. If there is work left, make the tool call now. If you were done, or are waiting for the user, call no tool, and answer with the one word NONE.",
  promised: `Your last message stopped for a tool call, but none arrived, so nothing ran. ${IF_MEANT} If you were done or only quoting, do nothing: call no tool, and answer with the one word NONE.`,
  malformed: `The tool call in your last message could not be read, so nothing ran. ${IF_MEANT} Its arguments must be valid JSON.`,
  endless:
    "Your last message kept repeating itself and was cut off. Take the next step now, or give your final answer.",
};

/** Asks a model again, at once, when its reply could not be used and none of it has reached Codex. */
export function nudge({ isSummary }: RequestView): Remedy {
  return ({ code, facts, message: before }, { attempts, last: { form } }) => {
    if (!isUnusableReply(code) || facts.isFinal) return undefined;
    const failures = unusableReplies(attemptsOn(form.model, attempts));
    const advice = NUDGES[code];
    // A model that is sent the same bytes tends to make the same mistake, so no two nudges are alike.
    const again = failures > 1 ? `That has now failed ${failures} times, so keep it simple. ` : "";
    return {
      kind: "nudge",
      form: { ...form, nudge: advice ? again + advice : form.nudge, dropsTools: isSummary },
      note: { kind: "retry", topic: "reply", message: "Asked the model again.", before },
    };
  };
}

export function unusableReplies(attempts: readonly Attempt[]): number {
  return attempts.filter(({ outcome }) => isUnusableReply(outcome.failure.code)).length;
}

function isUnusableReply(code: ErrorCode): boolean {
  const { attempts = 1, isPassing } = ERRORS[code];
  return attempts > 1 && !isPassing;
}

/** Shows the model its own reply and what went wrong. What it does then continues the same response. */
export const followUp: Remedy = (_failure, { last: { form, outcome } }) => {
  if (!outcome.stumble) return undefined;
  const { kind, said } = outcome.stumble;
  const exchange: Step[] = [
    { role: "assistant", parts: [{ type: "text", text: said.trim() || "(no text)", phase: undefined }] },
    { role: "user", content: textContent(STUMBLES[kind]) },
  ];
  const message = "Told the model that nothing ran, and asked again.";
  return {
    kind: "follow-up",
    form: { ...form, followUps: [...form.followUps, ...exchange] },
    note: { kind: "retry", topic: "reply", message, after: STUMBLES[kind] },
  };
};

/** Some hosts file a model's whole reply under reasoning. When all else has failed, that is better than an error. */
export function answerFromReasoning(request: RequestView): Remedy {
  return (_failure, { last: { form, outcome } }) => {
    if (!outcome.reasoning) return undefined;
    const message = "The model answered only in its reasoning, so that is the answer.";
    const note = { kind: "repair", topic: "reply", message } as const;
    return { kind: "substitute", text: outcome.reasoning, inputTokens: request.facts(form).inputTokens, note };
  };
}
