import type { Stage } from "@dragoman/sse";
import { Blocks } from "../../model/blocks";
import { messagesIn } from "../../model/collect-reply";
import type { ReplyEvent } from "../../model/events";

export interface Answer {
  /** The text of each message. */
  messages: string[];
  isCut: boolean;
  hasCalls: boolean;
  /** The model searched, stopped for a call, or marked some of its text as commentary. */
  showsWork?: boolean;
}

/** Gives the text to send in the answer's place, or nothing to send the reply as it came. Throws a `Failure` for a bad one. */
export type AnswerCheck = (answer: Answer) => string | undefined;

/** Holds a reply until it can be checked as a whole, so that a bad one can be asked for again. */
export function wholeAnswer(check: AnswerCheck): Stage<ReplyEvent> {
  return (next) => {
    const held: ReplyEvent[] = [];
    const release = (): void => {
      for (const event of held.splice(0)) next.push(event);
    };
    return {
      push(event) {
        if (event.type === "reply-start") return next.push(event);
        if (event.type !== "finish") return void held.push(event);
        const hasCalls = held.some(({ type }) => type === "call");
        const showsWork = event.promisedCall === true || held.some(isWork);
        const replacement = check({
          messages: messagesIn(held),
          isCut: event.reason === "length",
          hasCalls,
          showsWork,
        });
        if (replacement !== undefined) {
          held.length = 0;
          const blocks = new Blocks(next);
          blocks.text(replacement);
          blocks.end();
        }
        release();
        next.push(event);
      },
      end() {
        release();
        next.end();
      },
    };
  };
}

function isWork(event: ReplyEvent): boolean {
  return event.type === "web-search" || (event.type === "block-start" && event.phase === "commentary");
}
