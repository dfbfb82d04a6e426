import { parseJson } from "../../json/parse";
import { asArray, asObject, asString, type JsonObject } from "../../json/values";
import { isFilled } from "../read-text";

const TEXT_FIELDS = ["content", "reasoning_content", "reasoning"];

/**
 * Most hosts repeat a whole chunk around each token, and reading that is most of what a token costs. So where a chunk
 * is the one before it with another text, only that text is read.
 */
export class TextRun {
  /** The field of the delta that holds the text. */
  field = "";
  /** What stands around the text in each chunk. Empty while there is no run. */
  private before = "";
  private after = "";
  /** The chunk that may begin a run. It is looked at only when another follows, so a first token does not wait. */
  private first: { chunk: JsonObject; data: string } | undefined;
  private missesInARow = 0;

  /** The text of a chunk that goes on with the run. Empty for any other, which must be read whole. */
  textOf(data: string): string {
    if (this.first) this.begin(this.first.chunk, this.first.data);
    const { before, after } = this;
    // Comparing a slice is many times quicker than `startsWith`.
    if (!before || data.slice(0, before.length) !== before || data.slice(-after.length) !== after) return "";
    const text = asString(parseJson(data.slice(before.length, -after.length)));
    if (text) this.missesInARow = 0;
    return text;
  }

  /** Takes each chunk that was read whole. That ends the run, and only a chunk with its `data` can begin the next. */
  restart(chunk: JsonObject, data: string | undefined): void {
    this.before = "";
    this.missesInARow++;
    // Some hosts vary every chunk, so a new run is tried ever more rarely.
    const isWorthTrying = Number.isInteger(Math.log2(this.missesInARow));
    this.first = data !== undefined && isWorthTrying ? { chunk, data } : undefined;
  }

  private begin(chunk: JsonObject, data: string): void {
    this.first = undefined;
    const field = onlyTextField(chunk);
    const member = field && new RegExp(`"${field}": ?(?=")`).exec(data);
    if (!member) return;
    const before = data.slice(0, member.index + member[0].length);
    const spelling = JSON.stringify(deltaOf(chunk)[field]);
    if (!data.startsWith(spelling, before.length)) return;
    const after = data.slice(before.length + spelling.length);
    // Another object may have the same member. The gap is the right one if emptying it empties the text.
    if (deltaOf(asObject(parseJson(`${before}""${after}`)))[field] !== "") return;
    this.field = field;
    this.before = before;
    this.after = after;
  }
}

/** The field with the chunk's text, if the chunk adds nothing else to the reply. */
function onlyTextField(chunk: JsonObject): string | undefined {
  const delta = deltaOf(chunk);
  const [field = "", ...others] = Object.keys(delta).filter((key) => key !== "role" && saysSomething(delta[key]));
  const isText = TEXT_FIELDS.includes(field) && typeof delta[field] === "string";
  return isText && others.length === 0 && !saysSomething(onlyChoice(chunk).text) ? field : undefined;
}

/** A zero may be a piece of text. */
function saysSomething(value: unknown): boolean {
  return isFilled(value) || value === 0 || value === false;
}

function deltaOf(chunk: JsonObject): JsonObject {
  return asObject(onlyChoice(chunk).delta);
}

/** Empty unless there is exactly one. */
function onlyChoice(chunk: JsonObject): JsonObject {
  const choices = asArray(chunk.choices);
  return asObject(choices.length === 1 ? choices[0] : undefined);
}
