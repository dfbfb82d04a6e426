import { asString, type JsonObject } from "../../json/values";
import { callsOf, type Step, textOf } from "../../model/conversation";
import { OPENINGS } from "../calls/call-markup";

/** How often these words stand in the part of the thread that a reply can quote. */
export type CountQuoted = (text: string) => number;

export const NOTHING_TO_QUOTE: CountQuoted = () => 0;

/** JSON's escapes, at any depth of nesting. */
const ESCAPE = /\\+(?:u([0-9a-fA-F]{4})|([nrt]))?/g;
/** What a tool puts before each line: a number, a file's name or both, or the mark of a diff, a quote or a comment. */
const LINE_LABEL = /^[ \t]*(?:(?:[^\s:<{"]{1,300}[:-])?L?\d+ *[:|│→-]?|[^\s:<{"]{1,300}:|[+>#*-]|\/\/)/gm;

/** Counts regardless of white space, quotes, escapes and line labels. Most replies never ask, so sources are read late. */
export function quotationCounter(readSources: () => readonly string[]): CountQuoted {
  let sources: string[] | undefined;
  return (text) => {
    sources ??= formsOf(readSources().join("\n\0\n"));
    const forms = formsOf(text).filter(Boolean);
    return Math.max(0, ...sources.flatMap((source) => forms.map((form) => source.split(form).length - 1)));
  };
}

/** What users, tools and other agents have said. A model that repeats its own words is not quoting. */
export function quotableInInput(input: readonly JsonObject[]): string[] {
  return input.flatMap((item) => {
    // The namespace is that of rejected calls, which hold the model's own markup.
    if (item.role === "assistant" || item.type === "reasoning" || item.namespace === "dragoman") return [];
    const text = JSON.stringify(item, (key, value: unknown) => (key === "image_url" ? undefined : value));
    return asString(item.type).endsWith("_call") && !holdsMarkup(text) ? [] : [text];
  });
}

export function quotableInSteps(steps: readonly Step[]): string[] {
  return steps.flatMap((step) =>
    step.role === "assistant"
      ? callsOf(step).flatMap((call) => [textOf(call.result), ...[call.arguments].filter(holdsMarkup)])
      : [textOf(step.content)],
  );
}

/** Markup inside a call's arguments is data, such as the text of a file that the model wrote. */
function holdsMarkup(call: string): boolean {
  return OPENINGS.some((opening) => call.includes(opening));
}

/** With and without line labels, since what looks like one may be part of the text. */
function formsOf(text: string): string[] {
  const plain = text.replace(ESCAPE, unescaped).normalize("NFKC");
  return [plain, plain.replace(LINE_LABEL, "")].map((form) => form.replace(/[\s"'\\]+/g, ""));
}

function unescaped(_escape: string, code: string | undefined, letter: string | undefined): string {
  if (code) return String.fromCharCode(Number.parseInt(code, 16));
  if (letter === "n") return "\n";
  return letter ? " " : "";
}
