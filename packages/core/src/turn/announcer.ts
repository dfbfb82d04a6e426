import type { CodexTurn } from "../codex/codex-turn";
import type { ResponseWriter } from "../codex/response-writer";
import { holdsNotice, type Notice, noticeText } from "../history/notices";
import type { ReplySink } from "../model/events";
import type { HostMemory } from "../recovery/host-memory";

const MOST_HEADLINES = 50;

/** Tells the user something inside Codex: a status that vanishes, or a line that stays. */
export class Announcer {
  private readonly usersThread: string;
  /** A side job's reply is read by a program or another model, so its notices wait for the user's own thread. */
  private readonly isUsersOwn: boolean;
  private lastStatus = "";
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

  /** Has it said once, before the next reply in the user's thread. */
  tell(notice: Notice): void {
    if (!this.isForCodex) return;
    const { told, waiting } = this.memory.notices.get(this.usersThread) ?? { told: [], waiting: [] };
    if (told.includes(notice.headline)) return;
    this.memory.notices.set(this.usersThread, {
      told: [...told, notice.headline].slice(-MOST_HEADLINES),
      waiting: [...waiting, notice].slice(-MOST_HEADLINES),
    });
  }

  /**
   * Wraps an attempt's sink. Notices wait until the model has begun to reply, because its form may be only a trial.
   * So the model's own words always come last, and are what Codex takes for the answer.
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
      },
      end: () => reply.end(),
    };
  }

  private sayWaiting(): void {
    this.lastStatus = "";
    for (const notice of this.memory.notices.get(this.usersThread)?.waiting.splice(0) ?? []) {
      if (holdsNotice(this.codex.request.input, notice)) continue;
      this.writer.begin("message", "commentary");
      this.writer.append(noticeText(notice));
      this.writer.close();
    }
  }
}
