import type { CodexTurn } from "../codex/codex-turn";
import type { ResponseWriter } from "../codex/response-writer";
import { holdsNotice, type Notice, noticeText } from "../history/notices";
import type { ReplySink } from "../model/events";
import type { HostMemory } from "../recovery/host-memory";

const MOST_HEADLINES = 50;

/** Codex's own status. Version 0.144 keeps any other until the turn ends, unless it is given this one. */
export const WORKING = "Working";

/** Tells the user something inside Codex: a status that vanishes, or a line that stays. */
export class Announcer {
  private readonly usersThread: string;
  /** A side job's reply is read by a program or another model, so its notices wait for the user's own thread. */
  private readonly isUsersOwn: boolean;
  private lastStatus: string = WORKING;
  private hasAnswered = false;

  constructor(
    private readonly codex: CodexTurn,
    private readonly writer: ResponseWriter,
    private readonly memory: HostMemory,
    /** Another client would take it all for the model's own words. */
    private readonly isForCodex: boolean,
  ) {
    const { role, compaction, threadSource, metadata } = codex.request;
    this.usersThread = metadata.rootThreadId.slice(0, 200) || codex.thread;
    this.isUsersOwn = !role && !compaction && !metadata.job && threadSource !== "system";
  }

  status(text: string): void {
    if (!this.isForCodex || this.hasAnswered || text === this.lastStatus) return;
    this.lastStatus = text;
    this.writer.status(text);
  }

  /** From now on a status would land in the middle of the answer. */
  endStatuses(): void {
    this.hasAnswered = true;
  }

  /** Queues it if the client is Codex. */
  tell(notice: Notice): void {
    if (this.isForCodex) this.queue(notice);
  }

  /** Has it said once, before the next reply in the user's thread. */
  queue(notice: Notice): void {
    const { told, waiting } = this.memory.notices.get(this.usersThread) ?? { told: [], waiting: [] };
    if (told.includes(notice.headline)) return;
    this.memory.notices.set(this.usersThread, {
      told: [...told, notice.headline].slice(-MOST_HEADLINES),
      waiting: [...waiting, notice].slice(-MOST_HEADLINES),
    });
  }

  /**
   * Wraps an attempt's sink. Notices wait until the model has begun to reply, because its form may be only a trial.
   */
  before(reply: ReplySink, onReply: () => void): ReplySink {
    let hasBegun = false;
    return {
      push: (event) => {
        if (!hasBegun && !this.hasAnswered && event.type !== "reply-start") {
          hasBegun = true;
          onReply();
          if (this.isUsersOwn) this.sayWaiting();
        }
        reply.push(event);
        if (event.type === "reply-start") this.status(WORKING);
      },
      end: () => reply.end(),
    };
  }

  private sayWaiting(): void {
    for (const notice of this.memory.notices.get(this.usersThread)?.waiting.splice(0) ?? []) {
      if (!holdsNotice(this.codex.request.input, notice)) this.say(noticeText(notice));
    }
  }

  private say(text: string): void {
    const program = String(this.codex.request.headers["user-agent"]);
    // `codex exec` prints a turn's last message as the answer, and a model may end a turn with none of its own.
    if (program.includes("codex_exec")) {
      this.writeItem("reasoning", text);
      return;
    }
    // Codex 0.177 folds any other phase away when the turn ends.
    this.writeItem("message", text, "final_answer");
    // After an answer it hides "Working" until it gets commentary.
    if (program.includes("codex-tui")) this.writeItem("message", "", "commentary");
  }

  private writeItem(kind: "message" | "reasoning", text: string, phase?: string): void {
    this.writer.begin(kind, phase);
    this.writer.append(text);
    this.writer.close();
  }
}
