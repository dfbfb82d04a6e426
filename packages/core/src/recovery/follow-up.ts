import type { CallSigns } from "../guards/text/tool-signs";
import { WatchedReply } from "../guards/text/watched-reply";
import type { AskModel, Middleware, Outcome, Prompt } from "../model/ask";
import { type Step, textContent } from "../model/conversation";
import type { ReplyEvent, ReplySink } from "../model/events";
import type { TakeNote } from "../model/notes";
import type { Profile } from "../model/profile";
import { NO_USAGE } from "../model/usage";
import type { Recovery } from "./recovery";

/** The tools that a reply may call. Nothing if the reply is not free text, such as a summary or a schema's answer. */
export type ReadCallSigns = (profile: Profile, note: TakeNote) => CallSigns | undefined;

const MOST_FOLLOW_UPS = 2;
const NOTHING_TO_DO = /^\W*(?:none)?\W*$/i;
/** After a quotation, a reply this short only says that it was one. */
const LONGEST_FILLER = 300;
const IF_MEANT =
  "If you meant to act, make the call now through the tool-calling interface, and do not write it as text.";

/** What the model is told. None repeats the call, which may be a quotation of somebody else's words. */
const STUMBLES = {
  written: `Your last message has what looks like a tool call written as text, so nothing ran. ${IF_MEANT} If it was only a quotation or an example, do nothing: call no tool, and answer with the one word NONE.`,
  promised: `Your last message stopped for a tool call, but none arrived, so nothing ran. ${IF_MEANT} If you were done or only quoting, do nothing: call no tool, and answer with the one word NONE.`,
  malformed: `The tool call in your last message could not be read, so nothing ran. ${IF_MEANT} Its arguments must be valid JSON.`,
  endless:
    "Your last message kept repeating itself and was cut off. Take the next step now, or give your final answer.",
};

type Stumble = keyof typeof STUMBLES;

interface Attempt {
  watched: WatchedReply;
  outcome: Outcome;
}

interface LaterAttempt extends Attempt {
  events: ReplyEvent[];
}

/**
 * Acts when some text has reached Codex, and shows that the model meant to go on and did not. The model sees its own
 * reply and is told what went wrong, and what it does then continues the same response.
 */
export function followUp(readSigns: ReadCallSigns, recovery: Recovery): Middleware {
  return (next) => async (prompt, reply) => {
    const signs = readSigns(prompt.profile, recovery.note);
    if (!signs) return next(prompt, reply);
    const watched = new WatchedReply(reply, signs, recovery.note);
    const first = { watched, outcome: await next(prompt, watched) };
    const stumble = stumbleOf(first, signs);
    if (!stumble) return first.outcome.failure ? first.outcome : complete(watched, reply);
    watched.endEarly();
    const later = await askUntilSteady(next, prompt, first, signs, recovery);
    if (later && takesOver(later, stumble)) {
      watched.dropWrittenCall();
      later.watched.keepText();
      // The mark keeps the two replies apart in the thread, as signed reasoning needs.
      for (const event of later.events) {
        reply.push(event.type === "reply-start" ? { ...event, followsContinue: true } : event);
      }
      return complete(later.watched, reply);
    }
    if (stumble === "malformed") return first.outcome;
    watched.keepText(later ? wordsWorthAdding(later.watched.said, watched.hasProse, recovery.note) : "");
    return complete(watched, reply);
  };
}

function stumbleOf({ watched, outcome }: Attempt, { tools }: CallSigns): Stumble | undefined {
  if (watched.hasCalls) return undefined;
  if (outcome.failure) {
    if (!outcome.hasAnswered) return undefined;
    if (outcome.failure.code === "endless_reply") return "endless";
    return outcome.failure.code === "malformed_call" && tools.length > 0 ? "malformed" : undefined;
  }
  if (outcome.reason !== "stop" || tools.length === 0) return undefined;
  if (watched.hasWrittenCall) return "written";
  return watched.finish?.promisedCall ? "promised" : undefined;
}

/** Gives the first later reply that is whole and no stumble. Each is held, because only its end shows what it is. */
async function askUntilSteady(
  ask: AskModel,
  given: Prompt,
  first: Attempt,
  signs: CallSigns,
  recovery: Recovery,
): Promise<LaterAttempt | undefined> {
  let prompt = given;
  let said = first.watched.said;
  let stumble = stumbleOf(first, signs);
  for (let count = 0; stumble && count < MOST_FOLLOW_UPS && recovery.attemptsLeft() > 0; count++) {
    const told = STUMBLES[stumble];
    recovery.note({ kind: "retry", message: "Told the model that nothing ran, and asked again.", after: told });
    prompt = withExchange(prompt, said, told);
    const events: ReplyEvent[] = [];
    const watched = new WatchedReply(lastAttemptInto(events), signs, recovery.note);
    const outcome = await ask(prompt, watched);
    stumble = stumbleOf({ watched, outcome }, signs);
    if (!stumble && !outcome.failure && outcome.reason === "stop") return { watched, outcome, events };
    if (outcome.failure?.code === "malformed_call") stumble = "malformed";
    watched.endEarly();
    said = watched.said;
  }
  return undefined;
}

function lastAttemptInto(events: ReplyEvent[]): ReplySink {
  return {
    push(event) {
      if (event.type === "reply-start") events.length = 0;
      events.push(event);
    },
    end() {},
  };
}

function withExchange(prompt: Prompt, said: string, told: string): Prompt {
  const added: Step[] = [
    { role: "assistant", parts: [{ type: "text", text: said.trim() || "(no text)", phase: undefined }] },
    { role: "user", content: textContent(told) },
  ];
  return {
    ...prompt,
    read(current, note) {
      const conversation = prompt.read(current, note);
      return { ...conversation, steps: [...conversation.steps, ...added] };
    },
  };
}

/** Codex shows the last message as the answer, so words that follow a quotation get no message of their own. */
function takesOver({ watched }: Attempt, stumble: Stumble): boolean {
  return watched.hasCalls || (stumble !== "written" && !NOTHING_TO_DO.test(watched.said.slice(0, LONGEST_FILLER)));
}

function wordsWorthAdding(said: string, followsProse: boolean, note: TakeNote): string {
  const isFiller = said.length <= LONGEST_FILLER && (followsProse || NOTHING_TO_DO.test(said));
  if (!isFiller) return said;
  note({ kind: "dropped", message: "The model meant no call, so its first reply stands.", before: said });
  return "";
}

function complete(watched: WatchedReply, reply: ReplySink): Outcome {
  // A reply that was cut off here never got its counts.
  const { reason, usage } = watched.finish ?? { reason: "stop", usage: NO_USAGE };
  watched.keepText();
  reply.push({ type: "finish", reason, usage });
  reply.end();
  return { reason, usage };
}
