import { parseJson } from "../../json/parse";
import { asArray, asObject, isObject, type JsonObject } from "../../json/values";

const TEXT_FIELDS = ["content", "reasoning_content", "reasoning"];

/**
 * Gives what `parseJson` gives. Most hosts repeat a whole chunk around each token, and parsing that is half of what a
 * token costs. So where a chunk is an earlier one with another text, only the text is parsed.
 */
export class ChunkParser {
  private template: Template | undefined;
  private missesInARow = 0;

  parse(data: string): unknown {
    const filled = this.template?.fill(data);
    if (filled) {
      this.missesInARow = 0;
      return filled;
    }
    const chunk = parseJson(data);
    this.missesInARow++;
    // Some hosts vary every chunk, so a new template is tried ever more rarely.
    const isPowerOfTwo = Number.isInteger(Math.log2(this.missesInARow));
    if (isPowerOfTwo && isObject(chunk)) this.template = templateOf(chunk, data) ?? this.template;
    return chunk;
  }
}

/** A chunk with a gap in the place of its text. */
class Template {
  private readonly choice: JsonObject;
  private readonly delta: JsonObject;

  constructor(
    private readonly chunk: JsonObject,
    private readonly field: string,
    private readonly before: string,
    private readonly after: string,
  ) {
    this.choice = onlyChoice(chunk);
    this.delta = asObject(this.choice.delta);
  }

  /** Nothing if `data` differs in more than the text. */
  fill(data: string): JsonObject | undefined {
    const { before, after } = this;
    // Comparing a slice is many times quicker than `startsWith`.
    if (data.slice(0, before.length) !== before || data.slice(-after.length) !== after) return undefined;
    const text = parseJson(data.slice(before.length, -after.length));
    if (typeof text !== "string") return undefined;
    const delta = { ...this.delta };
    delta[this.field] = text;
    return { ...this.chunk, choices: [{ ...this.choice, delta }] };
  }
}

function templateOf(chunk: JsonObject, data: string): Template | undefined {
  const delta = asObject(onlyChoice(chunk).delta);
  const field = TEXT_FIELDS.find((each) => typeof delta[each] === "string" && delta[each] !== "");
  if (!field) return undefined;
  const member = new RegExp(`"${field}": ?(?=")`).exec(data);
  if (!member) return undefined;
  const before = data.slice(0, member.index + member[0].length);
  const spelling = JSON.stringify(delta[field]);
  if (!data.startsWith(spelling, before.length)) return undefined;
  const after = data.slice(before.length + spelling.length);
  // Another object may have the same member. The gap is the right one if emptying it empties the text.
  const emptied = asObject(parseJson(`${before}""${after}`));
  return asObject(onlyChoice(emptied).delta)[field] === "" ? new Template(chunk, field, before, after) : undefined;
}

/** Empty unless there is exactly one. */
function onlyChoice(chunk: JsonObject): JsonObject {
  const choices = asArray(chunk.choices);
  return asObject(choices.length === 1 ? choices[0] : undefined);
}
