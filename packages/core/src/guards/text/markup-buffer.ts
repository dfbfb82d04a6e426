import { CALL_TAG } from "./call-opening";
import type { ToolSign } from "./tool-signs";

const BRACKET_OR_BACKTICK = /[<{[`]/;
const UNFINISHED_OPENING = /^(?:<[^\s>]{0,40}|\[[A-Z_]{0,12}|\[\s{1,8}|(?:\[\s{0,8})?\{\s{0,8}(?:["']\w{0,12})?)$/;
const CALL_OBJECT = /^(?:\[\s{0,8})?\{\s{0,8}["'](?:name|tool|tool_name|tool_calls?|function)["']/;
const UNFINISHED_FENCE = /^\s{0,8}(?:[`~]{0,2}|[`~]{3,9}[\w ]{0,20}\s{0,8})$/;
const FENCE_LINE = /^\s{0,8}[`~]{3,9}[\w ]{0,20}\s{0,8}/;
/** Markup that has named no tool within this many characters is not a call. */
const LONGEST_WAIT = 200;

/** Lets text through as it comes, up to where a written call seems to start. */
export class MarkupBuffer {
  private held = "";
  private namesTool = false;
  private isInCode = false;
  private isAtStart = true;

  constructor(private readonly tools: readonly ToolSign[]) {}

  /** Gives what may be shown now. */
  add(delta: string): string {
    if (!this.held && !this.isAtStart && !BRACKET_OR_BACKTICK.test(delta)) return delta;
    this.held += delta;
    if (this.namesTool) return "";
    const text = this.held;
    if (this.isAtStart && this.mayOpenFencedCall(text)) return "";
    this.isAtStart = false;
    for (const { index, 0: character } of text.matchAll(/[<{[`]/g)) {
      if (character === "`") this.isInCode = !this.isInCode;
      else if (!this.isInCode && this.mayOpenCall(text.slice(index, index + LONGEST_WAIT))) {
        this.held = text.slice(index);
        return text.slice(0, index);
      }
    }
    this.held = "";
    return text;
  }

  private mayOpenFencedCall(text: string): boolean {
    const fence = FENCE_LINE.exec(text)?.[0].length;
    if (UNFINISHED_FENCE.test(text)) return true;
    return fence !== undefined && this.mayOpenCall(text.slice(fence, fence + LONGEST_WAIT));
  }

  private mayOpenCall(text: string): boolean {
    if (!CALL_TAG.test(text) && !CALL_OBJECT.test(text)) return UNFINISHED_OPENING.test(text);
    this.namesTool = this.tools.some(({ name }) => text.includes(name));
    return this.namesTool || text.length < LONGEST_WAIT;
  }
}
