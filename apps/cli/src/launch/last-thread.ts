import {
  codexHome,
  findThreadState,
  isPlainThread,
  type ListedThread,
  lastPlainModel,
  listThreads,
  nameAtLogin,
  type Registry,
  sentTo,
} from "@dragoman/proxy";
import type { Invocation } from "../codex/arguments";
import { printable } from "../terminal/output";
import { quoteArgument } from "../terminal/user-shell";
import type { ModelChoice } from "./choose-models";
import { modelOf } from "./reopen-thread";

/** File times come from a coarser clock than ours. */
const CLOCK_SLACK_MS = 1000;

/** Follows one launch, to name the thread that the user was last in. Codex's own advice would go around the proxy. */
export class LastThread {
  private readonly startedAt = Date.now();
  /** The user's threads that had a turn here, each with the latest model that was let through. */
  private readonly models = new Map<string, string | undefined>();

  constructor(
    private readonly invocation: Invocation,
    private readonly choice: ModelChoice,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  readonly noteTurn = (threadId: string, model: string | undefined): void => {
    this.models.set(threadId, model ?? this.models.get(threadId));
  };

  /** `isAlone` says that no other proxy is running, so that no other Codex can have opened a thread of ours. */
  async partingLines(registry: Registry, isAlone: boolean, endedWell: boolean): Promise<string[]> {
    const { invocation, choice } = this;
    const origin = choice.thread?.plain?.[0]?.id;
    if (!invocation.isInteractive && !origin) return [];
    const home = codexHome(this.env);
    const thread = await this.find(home, isAlone && invocation.isInteractive);
    if (!thread) {
      return invocation.isInteractive && endedWell
        ? ["dragoman: To resume through Dragoman, use `dragoman codex resume` in place of `codex resume`."]
        : [];
    }

    const words = ["dragoman", "codex", ...(invocation.isInteractive ? [] : ["exec"]), "resume", thread.id];
    if (invocation.profile !== undefined) words.push("-p", invocation.profile);
    if (!(await modelOf(thread.id, home, registry).catch(() => undefined))) {
      words.push("-m", this.models.get(thread.id) ?? (await this.earlierModel(thread.id, home, registry)));
    }
    const what = thread.forkedFrom === origin ? `this fork of ${origin}` : "this thread";
    const advice = invocation.isInteractive ? "Plain `codex resume` goes around Dragoman. " : "";
    const command = words.map((word) => quoteArgument(word)).join(" ");
    return [`dragoman: ${advice}To go on with ${what}, run:`, printable(`  ${command}`)];
  }

  /** The model of a thread that was let through on none here. To name the one that was refused would move it. */
  private async earlierModel(id: string, home: string, registry: Registry): Promise<string> {
    const { model, thread } = this.choice;
    const chosen = sentTo(await findThreadState(home, id));
    const isReopenedByUser = thread?.ids.includes(id) || thread?.plain;
    if (!chosen || isReopenedByUser) return model;
    const name = nameAtLogin(registry, chosen);
    const isAvailable = registry.tryResolve(name).length > 0 && chosen !== (await lastPlainModel(home, id));
    return isAvailable ? name : "PROVIDER/MODEL";
  }

  private async find(home: string, isAlone: boolean): Promise<ListedThread | undefined> {
    const touched: ListedThread[] = [];
    for await (const thread of listThreads(home, this.startedAt - CLOCK_SLACK_MS)) {
      if (thread.source && !isPlainThread(thread)) touched.push(thread);
    }
    const { ids = [], plain } = this.choice.thread ?? {};
    const known = new Set([...ids, ...this.models.keys()]);
    let last: { thread: ListedThread; at: number } | undefined;
    // Ids begin with the time, so a fork comes after its parent.
    for (const thread of touched.sort((a, b) => a.id.localeCompare(b.id))) {
      const { enteredAt = 0, askedAt = 0 } = (await findThreadState(home, thread.id)) ?? {};
      const at = Math.max(enteredAt, thread.startedAt);
      const isNewFork = thread.startedAt >= this.startedAt && known.has(thread.forkedFrom);
      const wasOnlyOpened = isAlone && askedAt < this.startedAt;
      if (at < this.startedAt || !(known.has(thread.id) || isNewFork || wasOnlyOpened)) continue;
      known.add(thread.id);
      if (!last || at >= last.at) last = { thread, at };
    }
    if (last || plain || ids.length !== 1) return last?.thread;
    // Codex 0.144 writes nothing to a thread that was only looked at.
    for await (const thread of listThreads(home)) if (thread.id === ids[0]) return thread;
    return undefined;
  }
}
