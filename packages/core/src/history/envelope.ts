import { parseExact, stringifyExact } from "../json/exact";
import { asObject, asString, isObject, type JsonObject } from "../json/values";
import type { Profile } from "../model/profile";

// Threads keep these for good. A new format gets a new prefix, and this one must still open.
export const ENVELOPE_PREFIX = "dragoman.v1:";
/** How version 1 spells `continue`. */
const STORED_CONTINUE = "prod";

export interface Issuer {
  provider: string;
  model: string;
  wire: string;
}

/** Provider state, carried in a reasoning item's `encrypted_content`. It is tagged, not encrypted. */
export interface Envelope {
  issuer: Issuer;
  /** The item's own reasoning, the message before it, or the call after it. `continue` marks where we said "Continue.". */
  signs: "reasoning" | "text" | "call" | "continue";
  /** The same for all items of one reply. */
  reply: string;
  state: JsonObject | undefined;
  /** The call's id as the provider gave it, if that holds a signature. Codex gets the id without it. */
  signedId?: string | undefined;
}

export function sealState({ provider, model, wire }: Profile, content: Omit<Envelope, "issuer">): string {
  const signs = content.signs === "continue" ? STORED_CONTINUE : content.signs;
  return ENVELOPE_PREFIX + stringifyExact({ issuer: { provider, model, wire }, ...content, signs });
}

export function openState(content: unknown): Envelope | undefined {
  const fields = open(content);
  if (!fields) return undefined;
  const { provider, model, wire } = asObject(fields.issuer);
  return {
    issuer: { provider: asString(provider), model: asString(model), wire: asString(wire) },
    signs: readSigns(fields.signs),
    reply: asString(fields.reply),
    state: isObject(fields.state) ? fields.state : undefined,
    signedId: asString(fields.signedId) || undefined,
  };
}

function readSigns(stored: unknown): Envelope["signs"] {
  if (stored === STORED_CONTINUE) return "continue";
  return stored === "text" || stored === "call" ? stored : "reasoning";
}

/** A summary for a compaction item. Every model can read it. */
export function sealSummary(summary: string): string {
  return ENVELOPE_PREFIX + JSON.stringify({ summary });
}

export function openSummary(content: unknown): string | undefined {
  const summary = open(content)?.summary;
  return typeof summary === "string"
    ? `The conversation so far was replaced by this summary:\n\n${summary}`
    : undefined;
}

/**
 * The proxy may give a summary that OpenAI encrypted a `retold` field, with a sealed one that says the same. OpenAI
 * gets its own, and any other model that one.
 */
export function withSummariesFor(input: readonly JsonObject[], isOpenAi: boolean): JsonObject[] {
  return input.map((item) => {
    if (item.retold === undefined) return item;
    const { retold, ...own } = item;
    return isOpenAi ? own : { ...own, encrypted_content: retold };
  });
}

/** OpenAI's ciphertext is a Fernet token, whose version byte and timestamp always encode to this start. */
export function isOpenAiCiphertext(content: unknown): boolean {
  return /^gAAAA[\w=+/-]{16,}$/.test(asString(content));
}

function open(content: unknown): JsonObject | undefined {
  const text = asString(content);
  return text.startsWith(ENVELOPE_PREFIX) ? asObject(parseExact(text.slice(ENVELOPE_PREFIX.length))) : undefined;
}
