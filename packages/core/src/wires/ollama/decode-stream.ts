import { parseExact } from "../../json/exact";
import { asObject, asObjects, asString, type JsonObject } from "../../json/values";
import { Blocks } from "../../model/blocks";
import type { ReplySink } from "../../model/events";
import { Failure } from "../../model/failure";
import { NO_USAGE, type Usage } from "../../model/usage";
import { HeldCalls } from "../held-calls";
import { asText, isFilled } from "../read-text";
import { readCounts } from "../read-usage";
import type { ReplyNotes } from "../reply-notes";
import { judgeStop } from "../stop-reason";
import type { Decoder, Ending } from "../wire";

const KNOWN_FIELDS = new Set(["role", "content", "thinking", "tool_calls"]);

export class OllamaDecoder implements Decoder {
  /** Arguments come as objects, and a 64-bit id among them must keep its digits. */
  readonly parse = parseExact;
  private readonly blocks: Blocks;
  private readonly calls: HeldCalls;
  private counts = NO_USAGE;

  constructor(
    private readonly reply: ReplySink,
    private readonly notes: ReplyNotes,
  ) {
    this.blocks = new Blocks(reply);
    this.calls = new HeldCalls(notes);
  }

  push(payload: JsonObject): void {
    const message = asObject(payload.message);
    this.blocks.reasoning(asText(message.thinking));
    this.blocks.text(asText(message.content));
    for (const call of asObjects(message.tool_calls)) this.readCall(call);
    for (const field in message) {
      if (!KNOWN_FIELDS.has(field) && isFilled(message[field])) this.notes.dropped("the field", field);
    }
    if (payload.done === true) this.finish(payload);
  }

  /** The server gives up on a call that it cannot parse, and may then close the stream with no word of why. */
  end(ending: Ending): void {
    if (ending !== "broken" && this.blocks.hasText) throw new Failure("malformed_call", "the reply ended early");
  }

  usage(): Usage {
    return this.counts;
  }

  /** Each call comes whole. */
  private readCall(given: JsonObject): void {
    const { name, arguments: values } = asObject(given.function);
    const call = this.calls.start({ id: asString(given.id), name: asString(name) });
    this.calls.append(call, values ?? "{}");
  }

  private finish({ done_reason, prompt_eval_count, prompt_eval_cached_count, eval_count }: JsonObject): void {
    this.counts = readCounts({
      prompt_tokens: prompt_eval_count,
      cached_tokens: prompt_eval_cached_count,
      completion_tokens: eval_count,
    });
    const content = { hasText: this.blocks.hasText, hasCalls: this.calls.all.length > 0 };
    const finish = judgeStop({ reason: asString(done_reason) || "stop", ...content }, this.notes);
    this.blocks.end();
    for (const call of this.calls.all) this.reply.push({ type: "call", call: this.calls.read(call) });
    this.reply.push({ type: "finish", ...finish, usage: this.counts });
  }
}
