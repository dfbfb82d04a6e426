import { Validator } from "@cfworker/json-schema";
import type { Sink } from "@dragoman/sse";
import { parseJson } from "../json/parse";
import type { JsonObject } from "../json/values";
import { faultEvent, type ReplyEvent } from "../turn/events";
import type { Fault } from "../turn/failure";
import { endsInCallMarkup } from "./call-markup";
import { unfence } from "./parse-arguments";

export interface Answer {
  /** The text of each message. */
  messages: string[];
  isCut: boolean;
  hasCalls: boolean;
}

/** The text to send in the answer's place, a fault, or nothing to send the reply as it came. */
export type AnswerCheck = (answer: Answer) => string | Fault | undefined;

/** Holds a reply until it can be checked as a whole, so that a bad one can be asked for again. */
export function wholeAnswer(check: AnswerCheck, next: Sink<ReplyEvent>): Sink<ReplyEvent> {
  const held: ReplyEvent[] = [];
  const messages: string[] = [];
  let text = "";
  return {
    end: () => next.end(),
    push(event) {
      if (event.type === "text") text += event.text;
      else if (event.type === "text-restart") text = "";
      else if (event.type === "text-end" || event.type === "finish") {
        if (text.trim()) messages.push(text.trim());
        text = "";
      }
      if (event.type === "fault") return next.push(event);
      held.push(event);
      if (event.type !== "finish") return;
      const hasCalls = held.some((each) => each.type === "call");
      const outcome = check({ messages, isCut: event.reason === "length", hasCalls });
      if (typeof outcome === "object") return next.push(faultEvent(outcome.code, outcome.detail));
      for (const each of outcome === undefined ? held : [{ type: "text", text: outcome } as const, event])
        next.push(each);
    },
  };
}

/** Codex takes whatever comes back for the summary, and drops the history. */
export const checkSummary: AnswerCheck = ({ messages, isCut, hasCalls }) => {
  const text = messages.join("\n\n");
  if (hasCalls || endsInCallMarkup(text)) return { code: "no_summary", detail: "it called a tool" };
  if (isCut || !text) return { code: "no_summary", detail: isCut ? "it was cut off" : "it was empty" };
  return text;
};

/** For hosts that cannot enforce a schema. The answer is only ever unwrapped, never made up or amended. */
export function checkFormat(schema: JsonObject): AnswerCheck {
  return ({ messages, isCut, hasCalls }) => {
    if (hasCalls || isCut) return undefined;
    const json = unfence(messages.at(-1) ?? "");
    const value = parseJson(json);
    if (value === undefined) return { code: "off_schema", detail: "the answer is not JSON" };
    try {
      const error = new Validator(structuredClone(schema), "2020-12").validate(value).errors.at(-1)?.error;
      return error ? { code: "off_schema", detail: error } : json === messages.at(-1) ? undefined : json;
    } catch {
      return { code: "bad_request", detail: "the schema in text.format cannot be evaluated" };
    }
  };
}
