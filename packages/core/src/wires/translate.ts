import { chain, type Stage } from "@dragoman/sse";
import { LIMITS } from "../json/limits";
import type { AskModel, Prompt } from "../model/ask";
import { CHARACTERS_PER_TOKEN, estimateTokens } from "../model/estimate-tokens";
import type { ReplyEvent } from "../model/events";
import { Failure } from "../model/failure";
import { IGNORE_NOTES, type TakeNote } from "../model/notes";
import { WIRES } from ".";
import { askProvider, type Exchange, failedOutcome } from "./ask-provider";
import { dropRepeatedText } from "./repeated-text";
import { ReplyNotes } from "./reply-notes";
import { reshape } from "./reshape";
import type { Transport } from "./transport";

/** Asks a model in its own protocol, once. */
export function askWire(transport: Transport): AskModel {
  return async (prompt, reply) => {
    try {
      return askProvider(transport, translate(prompt, transport.note?.bind(transport) ?? IGNORE_NOTES), reply);
    } catch (error) {
      return failedOutcome(error, prompt.profile, transport);
    }
  };
}

/** Puts a prompt on its profile's wire. */
export function translate(prompt: Prompt, note: TakeNote): Exchange {
  const { profile } = prompt;
  const wire = WIRES[profile.wire];
  const conversation = reshape(prompt.conversation, profile, note);
  const inputTokens = estimateTokens(conversation);
  const stages = chain(dropRepeatedText(new ReplyNotes(note)), limitText, estimateMissingUsage(inputTokens, note));
  const { effort } = conversation;
  return {
    profile,
    request: wire.encode(conversation, profile),
    createDecoder: (reply) => wire.createDecoder(stages(reply), profile, note, effort),
    estimateInput: () => inputTokens,
    followsContinue: conversation.endsWithContinue === true,
  };
}

/** Fails a reply whose text passes the limit, because later stages may hold all of it. */
export const limitText: Stage<ReplyEvent> = (next) => {
  let characters = 0;
  return {
    push(event) {
      if (event.type === "block-delta") characters += event.text.length;
      if (characters > LIMITS.replyCharacters) {
        throw new Failure("reply_too_large", `more than ${LIMITS.replyCharacters} characters of text`);
      }
      next.push(event);
    },
    end: () => next.end(),
  };
};

/** With no count at all, Codex would never compact. */
function estimateMissingUsage(inputTokens: number, note: TakeNote): Stage<ReplyEvent> {
  return (next) => {
    let characters = 0;
    return {
      push(event) {
        if (event.type === "block-delta") characters += event.text.length;
        if (event.type !== "finish" || event.usage.inputTokens > 0) return next.push(event);
        note({
          kind: "downgrade",
          topic: "usage",
          message: "The provider counted no input tokens, so they are estimated.",
        });
        const outputTokens = event.usage.outputTokens || Math.ceil(characters / CHARACTERS_PER_TOKEN);
        next.push({ ...event, usage: { ...event.usage, inputTokens, outputTokens, isEstimated: true } });
      },
      end: () => next.end(),
    };
  };
}
