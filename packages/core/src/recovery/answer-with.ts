import type { Finished } from "../model/ask";
import { Blocks } from "../model/blocks";
import type { ReplySink } from "../model/events";
import type { Usage } from "../model/usage";

/** Ends a reply that has no answer yet with this text. */
export function answerWith(text: string, usage: Usage, reply: ReplySink): Finished {
  const blocks = new Blocks(reply);
  blocks.text(text);
  blocks.end();
  reply.push({ type: "finish", reason: "stop", usage });
  reply.end();
  return { reason: "stop", usage };
}
