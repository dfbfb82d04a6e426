import type { JsonObject } from "../json/values";
import { oneLine } from "../model/one-line";
import { joinTexts } from "../wires/responses/items";
import { isSightAdvice } from "./sight-advice";

/** A lasting line for the user, inside Codex. Threads keep these as messages or as reasoning, and no model is shown one. */
export interface Notice {
  /** What has changed. A thread is told each headline once. */
  headline: string;
  detail: string;
}

/** Stored threads hold lines that open so. */
const OPENING = "Dragoman › ";
const QUOTED = new RegExp(`${OPENING}[^\\n"\\\\]*`, "g");
/** In a reviewer's transcript, an entry of the assistant's that holds nothing else. */
const QUOTED_ENTRY = new RegExp(`(?<=^(?:\\[\\d+\\] )?assistant[^:\\n]*: )${QUOTED.source}$`, "gm");

export function noticeText({ headline, detail }: Notice): string {
  return OPENING + plainLine(`${headline} ${detail}`);
}

export function isNotice(item: JsonObject): boolean {
  const text = shownText(item);
  // In the terminal UI, empty commentary follows each line.
  return text.startsWith(OPENING) || (item.phase === "commentary" && !text) || isSightAdvice(item);
}

export function holdsNotice(input: readonly JsonObject[], { headline }: Notice): boolean {
  const opening = noticeText({ headline, detail: "" }).trimEnd();
  return input.some((item) => shownText(item).startsWith(opening));
}

function shownText(item: JsonObject): string {
  if (item.type === "reasoning") return item.encrypted_content ? "" : joinTexts(item.summary);
  return item.role === "assistant" ? joinTexts(item.content) : "";
}

/**
 * A reviewer, a recap and a memory get the thread as one text, which quotes its notices too.
 * A reviewer must see all of a command, even one that holds a notice's opening.
 */
export function withoutQuotedNotices(text: string, isForReviewer: boolean): string {
  return text.replace(isForReviewer ? QUOTED_ENTRY : QUOTED, "");
}

/** Names come from configs and models. None may become markup, or hide where a quoted notice ends. */
export function plainLine(text: string): string {
  return oneLine(text, 600).replace(/["\\*`<>[\]]/g, "'");
}
