import { asObjects, asString, type JsonObject } from "../json/values";
import { sizeOfText } from "../model/estimate-tokens";
import { readCarriedCall, readStoredCall } from "../tools/stored-call";
import { isOpenAiCiphertext, openSummary } from "./envelope";
import { isNotice } from "./notices";
import { readRejection } from "./rejected-call";

/** One message, call or result of a thread. */
export interface TranscriptEntry {
  kind: "summary" | "message" | "tool";
  label: string;
  text: string;
}

/** In the order in which they get room: those that say most for their size come first. */
const KINDS = ["summary", "message", "tool"] as const;
/** In characters. */
const LONGEST = { summary: Infinity, message: 8000, tool: 2000 };
const SHORTEST_CUT = 200;
/** Codex sends these again after a summary. */
const CODEX_CONTEXT = /^\s*(?:<environment_context>|<user_instructions>|# AGENTS\.md instructions)/;
/** How Codex opens the user message that holds a summary. It keeps the other user messages, but not this one. */
const SUMMARY_OPENING = "Another language model started to solve this problem";

/** Nothing for reasoning, and for what Codex itself tells the model. */
export function transcriptEntry(item: JsonObject): TranscriptEntry | undefined {
  const type = asString(item.type);
  if (isNotice(item)) return undefined;
  if (item.role === "assistant") return entry("message", "Assistant", textIn(item.content));
  if (type === "agent_message") return entry("message", "Another agent", agentText(item));
  if (item.role === "user") {
    const text = textIn(item.content, CODEX_CONTEXT);
    return text.startsWith(SUMMARY_OPENING) ? entry("summary", "Earlier", text) : entry("message", "User", text);
  }
  if (type.includes("compaction"))
    return entry("summary", "Earlier", openSummary(item.retold ?? item.encrypted_content) ?? "");
  if (type.endsWith("_output")) return entry("tool", "Tool result", textIn(item.output));
  if (!type.endsWith("_call")) return undefined;
  const rejection = readRejection(item);
  if (rejection) return entry("tool", `Rejected call of ${rejection.name}`, rejection.arguments);
  const stored = readStoredCall(item) ?? readCarriedCall(item.arguments);
  if (stored) return entry("tool", `Call of ${stored.name}`, stored.arguments);
  const given = item.arguments ?? item.input ?? item.action ?? "";
  const text = typeof given === "string" ? given : JSON.stringify(given);
  return { kind: "tool", label: `Call of ${asString(item.name) || type}`, text };
}

/** The entries as a text of about `size` bytes at most. Of each kind the latest are kept. */
export function shortenedTranscript(entries: readonly TranscriptEntry[], size: number): string {
  const kept = new Map<TranscriptEntry, string>();
  let room = size;
  for (const kind of KINDS) {
    for (const each of entries.filter((other) => other.kind === kind).reverse()) {
      // No entry takes more than half of the room.
      const share = Math.floor((size / 2) * (each.text.length / Math.max(1, sizeOfText(each.text))));
      const line = `${each.label}: ${withoutMiddle(each.text, Math.min(LONGEST[kind], Math.max(SHORTEST_CUT, share)))}`;
      if (sizeOfText(line) > room) break;
      room -= sizeOfText(line);
      kept.set(each, line);
    }
  }
  const leftOut = entries.length - kept.size;
  return [
    `This is a shortened transcript of the earlier work.${leftOut > 0 ? ` ${leftOut} older entries did not fit.` : ""}`,
    ...entries.flatMap((each) => kept.get(each) ?? []),
  ].join("\n\n");
}

function entry(kind: TranscriptEntry["kind"], label: string, text: string): TranscriptEntry | undefined {
  return text ? { kind, label, text } : undefined;
}

function textIn(content: unknown, unwanted?: RegExp): string {
  const texts = typeof content === "string" ? [content] : asObjects(content).map((part) => asString(part.text));
  return texts.filter((text) => !unwanted?.test(text)).join("");
}

/** An agent on another provider than OpenAI leaves plain text in the place for ciphertext. */
function agentText({ content }: JsonObject): string {
  const parts = asObjects(content).filter((part) => !isOpenAiCiphertext(part.encrypted_content));
  return parts.map((part) => asString(part.text ?? part.encrypted_content)).join("") || textIn(content);
}

function withoutMiddle(text: string, length: number): string {
  if (text.length <= length) return text;
  // The cuts must not split a pair of surrogates.
  const start = text.slice(0, length / 2).replace(/[\ud800-\udbff]$/, "");
  return `${start} […] ${text.slice(-length / 2).replace(/^[\udc00-\udfff]/, "")}`;
}
