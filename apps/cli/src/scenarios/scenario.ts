import type { Note } from "@dragoman/core";
import type { Files } from "../trials/place";
import type { Trial } from "../trials/testbed";

/** A small task for the real Codex. Any model can be given its prompt and held to its checks. */
export interface Scenario {
  name: string;
  /** What it shows, in a sentence. */
  purpose: string;
  prompt: string;
  /** What the workspace holds at the start. */
  files?: Files;
  needsImages?: boolean;
  /** Whether Codex gets the phrasebook MCP server. */
  usesPhrasebook?: boolean;
  /** What the scripted model replies, one for each request. */
  replies: ScriptedReply[];
  /** What must hold afterwards, with any model. */
  checks: Check<Outcome>[];
  /** What must also hold with the scripted model, whose requests and mistakes are known. */
  scriptChecks?: Check<Outcome & { exchanges: Exchange[] }>[];
}

export interface Check<Seen> {
  claim: string;
  holds(seen: Seen): boolean;
}

export interface Call {
  name: string;
  arguments: Record<string, string | string[]>;
}

export type Reply = { calls: Call[] } | { text: string };

/** Makes a reply from the text of the results so far, and the names of the functions on offer. */
export type ScriptedReply = (results: string[], tools: string[]) => Reply;

/** One request to the scripted model, and its reply. */
export interface Exchange {
  /** The names of the functions on offer. */
  tools: string[];
  reply: Reply;
}

/** What Codex and the proxy did with a scenario. */
export interface Outcome extends Trial {
  notes: Note[];
  /** What the scenario's files hold at the end. */
  files: Record<string, string | undefined>;
}
