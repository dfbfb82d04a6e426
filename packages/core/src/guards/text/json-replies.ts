import type { Stage } from "@dragoman/sse";
import type { ReplyEvent } from "../../model/events";
import { ANSWER_TOOL } from "../../wires/tools-in-prompt";
import { readJsonCall } from "../calls/call-markup";
import { parseArguments, unfence } from "../calls/parse-arguments";

const MAY_BE_JSON = /^\s*(?:[{`]|$)/;

/** Reads the reply of a model that has its tools in the prompt. Text that is no call in JSON goes on as it is. */
export function jsonReplies(isCall: (name: string) => boolean): Stage<ReplyEvent> {
  return (next) => {
    /** The reply's first block of text. */
    let id: string | undefined;
    let text = "";
    let isProse = false;
    const held: ReplyEvent[] = [];
    return {
      push(event) {
        if (event.type === "block-start" && event.kind === "text") id ??= event.id;
        if (id === undefined || isProse) return next.push(event);
        if (event.type === "block-delta" && event.id === id) text += event.text;
        if (event.type === "block-end" && event.id === id) text = event.finalText ?? text;
        held.push(event);
        isProse = !MAY_BE_JSON.test(text);
        if (!isProse && event.type !== "finish") return;
        const meant = isProse ? undefined : readReply(text, id, isCall);
        const others = held.splice(0).filter((each) => !(meant && "id" in each && each.id === id));
        for (const each of [...(meant ?? []), ...others]) next.push(each);
      },
      // JSON that broke off is neither a call nor an answer.
      end: () => next.end(),
    };
  };
}

function readReply(text: string, id: string, isCall: (name: string) => boolean): ReplyEvent[] | undefined {
  const json = unfence(text).trim();
  const { name, arguments: given } = readJsonCall(json);
  if (name === ANSWER_TOOL.name) {
    const answer = parseArguments(given ?? "", [])?.text;
    // With no events, the reply fails as empty or cut off, and the model is asked again.
    if (typeof answer !== "string") return [];
    return [
      { type: "block-start", id, kind: "text" },
      { type: "block-delta", id, text: answer },
      { type: "block-end", id },
    ];
  }
  if (!/^\{\s*["']name["']\s*:\s*["'][^"']+["']\s*,\s*["']arguments/.test(json) || !isCall(name)) return undefined;
  return [{ type: "call", call: { id: "", name, arguments: given ?? json } }];
}
