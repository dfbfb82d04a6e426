import { estimateJsonTokens } from "../../model/estimate-tokens";
import { WIRES } from "../../wires";
import type { Exchange } from "../../wires/ask-provider";
import { limitText } from "../../wires/translate";
import type { RequestSource } from "../read-conversation";
import { encodePassthrough } from "./encode-request";
import { relayDecoder } from "./relay-stream";

/** For OpenAI itself, which knows Codex's dialect: the request keeps its private types, and the events pass through. */
export function passThrough(source: RequestSource): Exchange {
  const { profile } = source;
  // A summary is checked the same way whoever writes it, so that reply is decoded.
  const isDecoded = source.request.compaction === "local";
  const request = encodePassthrough(source);
  return {
    profile,
    request,
    estimateInput: () => estimateJsonTokens(request.body),
    createDecoder: (reply) =>
      isDecoded ? WIRES[profile.wire].createDecoder(limitText(reply), profile) : relayDecoder(reply, profile),
    followsContinue: false,
  };
}
