import type { Middleware } from "../model/ask";
import type { Conversation, FunctionTool } from "../model/conversation";
import { IGNORE_NOTES, type TakeNote } from "../model/notes";
import { ToolTable } from "../tools/table";
import { CallGuard } from "./calls/call-guard";
import { type Expectations, guardReply } from "./guard-reply";
import { checkFormat } from "./text/check-format";
import { quotableInSteps, quotationCounter } from "./text/quotations";

/** Every guard, for a call that Codex did not make: the reply is judged by the prompt's own tools and format. */
export function guardConversation(note: TakeNote = IGNORE_NOTES): Middleware {
  return (next) => (prompt, reply) => {
    const expectations = expectationsOf(prompt.conversation, note);
    return guardReply((guarded) => next(prompt, guarded), expectations, prompt.profile, note)(reply);
  };
}

/** Judges calls to these functions. */
export function callGuardFor(tools: readonly Pick<FunctionTool, "name" | "schema">[]): CallGuard {
  const declared = tools.map(({ name, schema }) => ({ type: "function", name, parameters: schema }));
  return new CallGuard(new ToolTable({ body: { tools: declared }, input: [] }), "");
}

function expectationsOf({ steps, tools, toolChoice, format }: Conversation, note: TakeNote): Expectations {
  const schema = format?.type === "schema" ? format.schema : { type: "object" };
  return {
    callGuard: tools.length > 0 && toolChoice !== "none" ? callGuardFor(tools) : undefined,
    rejectedSteps: 0,
    countQuoted: quotationCounter(() => quotableInSteps(steps)),
    checkAnswer: format && checkFormat(schema, note),
  };
}
