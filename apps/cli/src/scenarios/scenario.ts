import type { Note } from "@dragoman/core";

/** A small task for the real Codex. Any model can be given its prompt and held to its checks. */
export interface Scenario {
  name: string;
  /** What it shows, in a sentence. */
  purpose: string;
  prompt: string;
  /** What the workspace holds at the start. */
  files?: Record<string, string>;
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
  arguments: Record<string, string>;
}

/** A call, or a final answer made from the last tool result. */
export type ScriptedReply = { call: Call } | { say(result: string): string };

/** One request to the scripted model, and its reply. */
export interface Exchange {
  /** The names of the functions on offer. */
  tools: string[];
  reply: { call: Call } | { text: string };
}

/** What Codex and the proxy did with a scenario. */
export interface Outcome {
  /** Why the turn did not finish. */
  failure?: string;
  /** The last thing that the model said. */
  answer: string;
  /** The types of the actions that Codex completed, such as `file_change`. */
  actions: string[];
  notes: Note[];
  /** What the scenario's files hold at the end. */
  files: Record<string, string | undefined>;
}
