import type { JsonObject } from "../json/values";
import type { Fault } from "./failure";

/** A provider's reply in the middle. It ends with exactly one `finish` or `fault`. */
export type ReplyEvent =
  | { type: "text"; text: string; phase?: string | undefined }
  /** The message's text so far is void; its final text follows. */
  | { type: "text-restart" }
  | { type: "text-end" }
  | { type: "reasoning"; text: string }
  /** Ends the reasoning so far with what the provider needs back. With none open, the state gets an item of its own. */
  | { type: "state"; signs: "reasoning" | "text"; state: JsonObject }
  | { type: "web-search"; query: string }
  | { type: "call"; call: ModelCall }
  | { type: "finish"; reason: FinishReason; usage: Usage | undefined }
  | { type: "fault"; fault: Fault };

export type FinishReason = "stop" | "length";

/** A call as the model made it. Nothing about it is trusted yet. */
export interface ModelCall {
  id: string;
  name: string;
  namespace?: string | undefined;
  arguments: string;
  /** The provider did not finish it, whatever the reply's stop reason says. */
  isCut?: boolean;
  state?: JsonObject | undefined;
}

export interface Usage {
  /** Includes cached tokens and cache writes. */
  inputTokens: number;
  cachedTokens: number;
  cacheWriteTokens: number;
  /** Includes reasoning. */
  outputTokens: number;
  reasoningTokens: number;
}

export const NO_USAGE: Usage = {
  inputTokens: 0,
  cachedTokens: 0,
  cacheWriteTokens: 0,
  outputTokens: 0,
  reasoningTokens: 0,
};

export function faultEvent(code: Fault["code"], detail = ""): ReplyEvent {
  return { type: "fault", fault: { code, detail } };
}
