import type { CodexRequest } from "@dragoman/core";
import { Failure } from "@dragoman/core/model";
import { checkContext } from "../providers/registry/check-context";
import { isAtFoundLogin, nameAtLogin, namesFoundLogin } from "../providers/registry/login-target";
import type { Registry, Target } from "../providers/registry/registry";
import { checkChosenByUser, wasServedOn } from "./bare-names";
import { HeldMoves } from "./held-moves";
import { isPlainThread, lastPlainModel, readLineage } from "./lineage";
import { LoginConsent } from "./login-consent";
import { findThreadState, type ThreadState, wasPicked } from "./read-rollout";
import { isTitleOf, type RecentMessage, RecentMessages } from "./recent-messages";
import { lastMessage, readTies, type ThreadTies } from "./thread-ties";

/** What the program that started Codex knows of its threads. */
export interface ThreadOptions {
  /** For a proxy that serves one Codex: the model of a thread that has had no turn yet, if that is certain. */
  startModel?: (() => string | undefined) | undefined;
  /** Whether Codex, and not the user, may have put a reopened thread on this model. */
  mayBeUnchosen?: ((threadId: string, model: string) => boolean) | undefined;
  /** Hears of each turn in a thread of the user's own, as opposed to a sub-agent's or a side request. */
  onTurn?: ((threadId: string, model: string) => void) | undefined;
}

export interface RouterOptions extends ThreadOptions {
  /** Where Codex's rollouts are, if the clients' Codex runs on this machine. */
  codexHome: string | undefined;
}

/** These clients reopen a thread on the model in Codex's config. The App restores the thread's own. */
const TERMINAL_UI = "codex-tui";
const EXEC = "codex_exec";

const MOST_REMEMBERED_THREADS = 10_000;

interface SeenThread {
  user: string | undefined;
  model: string;
  opening: string;
  client: string;
}

/** Chooses the models for each request, so that a thread goes only where the user sent it. */
export class ThreadRouter {
  /** In the order of their last turns. */
  private readonly seen = new Map<string, SeenThread>();
  private readonly heldMoves = new HeldMoves();
  private readonly turns = new RecentMessages();
  private readonly titles = new RecentMessages();
  private readonly consent: LoginConsent | undefined;

  constructor(private readonly options: RouterOptions) {
    this.consent = options.codexHome ? new LoginConsent(options.codexHome, options.startModel) : undefined;
  }

  async route(asked: CodexRequest, registry: Registry, user: string | undefined): Promise<Target[]> {
    const ties = readTies(asked);
    const request = ties.isSideRequest ? asked : await this.withFullName(asked, registry, user);
    const { model, role, threadId } = request;
    const message = ties.client === TERMINAL_UI ? { user, model, text: lastMessage(request) } : undefined;
    if (message && role === "title" && registry.isOurName(model)) this.titles.add(message);
    const chosen = role && registry.config.roles?.[role];
    if (chosen) return resolveFor(request, chosen, registry);
    // A bare name has had a check of its own.
    if (model === asked.model) await this.checkUseOfLogin(request, model, ties, registry, user);
    if (message && request.headers["x-openai-subagent"] === "review") this.turns.add(message);
    const heir = request.compaction && !role ? await this.heirOfPlainModel(request) : undefined;
    if (heir) return registry.resolve(heir);
    if (ties.isSideRequest && !registry.isOurName(model)) {
      const ownersModel = await this.modelOfOwner(request, ties, registry, user);
      await this.checkUseOfLogin(request, ownersModel, ties, registry, user);
      return registry.resolve(ownersModel);
    }
    if (role === "subagent" && isAtFoundLogin(model, registry)) {
      // Codex offers a model the picker's names for its sub-agents, so this one may be no choice of the user's.
      const parent = await this.modelOfOwner(request, ties, registry, user);
      if (!isAtFoundLogin(parent, registry)) throw new Failure("login_not_chosen", `a sub-agent asked for ${model}`);
    }
    const targets = resolveFor(request, model, registry);
    if (message && role === "title") await this.holdBackTitle(message, registry);
    const isUsersThread = !role && !request.headers["x-openai-subagent"];
    if (threadId && isUsersThread) {
      if (!request.compaction) this.options.onTurn?.(threadId, model);
      try {
        await this.holdBackMove(threadId, asked, ties, registry, user);
      } finally {
        if (message) this.turns.add(message);
      }
      if (!request.compaction) {
        this.heldMoves.settle(threadId, ties.forkedFrom);
        this.remember(threadId, { user, model, opening: ties.opening, client: ties.client });
      }
    }
    return targets;
  }

  /** Codex may compact a fork with the model that plain Codex had it on, which is the one that the user is leaving. */
  private async heirOfPlainModel({ threadId, model }: CodexRequest): Promise<string | undefined> {
    const { codexHome, startModel } = this.options;
    if (!codexHome || !startModel || !threadId || this.seen.has(threadId)) return undefined;
    if ((await lastPlainModel(codexHome, threadId)) !== model) return undefined;
    const recorded = (await this.stateOf(threadId))?.model;
    return recorded === model ? startModel() : recorded;
  }

  /** The models that may have called a tool: the thread's, or those of all the person's threads if it is unknown. */
  modelsOf(threadId: string, user: string | undefined): string[] {
    const known = this.seen.get(threadId);
    const threads = known ? [known] : [...this.seen.values()];
    return [...new Set(threads.filter((seen) => seen.user === user).map((seen) => seen.model))];
  }

  /** A turn whose bare name the user chose goes to the ChatGPT login. */
  private async withFullName(turn: CodexRequest, registry: Registry, user: string | undefined): Promise<CodexRequest> {
    const model = nameAtLogin(registry, turn.model);
    if (model === turn.model) return turn;
    const seen = this.seen.get(turn.threadId ?? "");
    if (seen?.model !== model || seen.user !== user) await checkChosenByUser(turn, model, this.options.codexHome);
    return { ...turn, model };
  }

  /** Throws if `model` is at a login that was only found, and the user did not send this thread there. */
  private async checkUseOfLogin(
    request: CodexRequest,
    model: string,
    ties: ThreadTies,
    registry: Registry,
    user: string | undefined,
  ): Promise<void> {
    const { consent } = this;
    if (!consent || !namesFoundLogin(model, registry)) return;
    if (request.role === "title" && ties.client === TERMINAL_UI && !consent.isUsersModel(model, registry)) {
      // A title names no folder, so it goes by whether its turn was let through.
      const title = { user, model, text: lastMessage(request) };
      const turn = await this.turns.find((each) => isTitleOf(title, each));
      if (!isAtFoundLogin(turn?.model, registry)) throw new Failure("unknown_thread", `Codex asked for ${model}`);
    }
    const servedOn = (id: string): string | undefined => this.seen.get(id)?.model;
    await consent.check({ request, ties, model, registry, servedOn });
  }

  /** A title's request quotes the message, so it must not go where the message may not. */
  private async holdBackTitle(title: RecentMessage, registry: Registry): Promise<void> {
    if (!this.options.mayBeUnchosen || registry.usableProviders.length < 2) return;
    await this.turns.find((turn) => isTitleOf(title, turn));
    if (this.heldMoves.coversTitle(title.user, title.model)) {
      throw new Failure("thread_moved", `its title would go to ${title.model}`);
    }
  }

  /** The model for a side request to which Codex gave one of OpenAI's names. */
  private async modelOfOwner(
    request: CodexRequest,
    { owners, isDetached, client }: ThreadTies,
    registry: Registry,
    user: string | undefined,
  ): Promise<string> {
    const { model, role, compaction, headers } = request;
    const { codexHome, startModel } = this.options;
    const atLogin = nameAtLogin(registry, model);
    for (const id of owners) {
      // The rollout comes first: it knows of a switch that no turn has followed, and it outlives the proxy.
      const recorded = (await this.stateOf(id))?.model;
      if (recorded && role === "memory" && (await this.isPlain(id))) {
        throw new Failure("unknown_thread", `plain Codex had it on ${recorded}`);
      }
      if (recorded && registry.isOurName(recorded)) return recorded;
      const seen = this.seen.get(id);
      if (seen && seen.user === user) return seen.model;
      if (recorded && role === "memory") throw new Failure("unknown_thread", `its model is ${recorded}`);
      // A shared proxy that has restarted meets threads that it served under a bare name.
      if (atLogin !== model && codexHome && !startModel && (await wasServedOn(model, id, codexHome))) return atLogin;
    }
    if (atLogin !== model && role === "title" && client === TERMINAL_UI) {
      // The title has its turn's name, so it goes only where that turn went, and not by an earlier thread.
      const title = { user, model, text: lastMessage(request) };
      const turn = await this.turns.find((each) => isTitleOf(title, each));
      if (turn && !this.heldMoves.coversTitle(user, turn.model)) return turn.model;
      throw new Failure("unknown_thread", `Codex asked for ${model}`);
    }
    // This is the user's own choice of a model, and that never falls to a default.
    if (compaction && !role) return model;
    const [owner] = owners;
    if (owner && client === TERMINAL_UI && headers["x-openai-subagent"] === "review") {
      // Codex records a thread's model only after its first turn, which here is the review.
      const review = { user, model, text: lastMessage(request) };
      const title = await this.titles.find((each) => isTitleOf(each, review));
      if (title) {
        await this.checkUseOfLogin(request, title.model, readTies(request), registry, user);
        this.remember(owner, { user, model: title.model, opening: "new", client });
        return title.model;
      }
    }
    const latest = isDetached ? this.latestModel(user, registry) : undefined;
    // The thread may be on the login or beside it. Only Codex's memory has a name that says nothing of that.
    const mayBeOnLogin = atLogin !== model && role !== "memory";
    const fallback = latest ?? startModel?.() ?? (mayBeOnLogin ? undefined : onlyChoice(registry));
    // An earlier thread whose record is gone may have been with any provider.
    const isStray = role === "memory" && !isDetached && isAtFoundLogin(fallback, registry);
    if (!fallback || isStray) throw new Failure("unknown_thread", `Codex asked for ${model}`);
    return fallback;
  }

  /** The model of a person's last turn, unless another Codex of theirs may be working with another provider. */
  private latestModel(user: string | undefined, registry: Registry): string | undefined {
    const models = [...this.seen.values()].filter((seen) => seen.user === user).map((seen) => seen.model);
    const latest = models.at(-1);
    if (!latest || this.options.startModel) return latest;
    return [...new Set(models)].every((model) => staysWith(model, latest, registry)) ? latest : undefined;
  }

  /** Fails the first turn of a thread that Codex reopened on another provider. Sending it again is consent. */
  private async holdBackMove(
    id: string,
    request: CodexRequest,
    ties: ThreadTies,
    registry: Registry,
    user: string | undefined,
  ): Promise<void> {
    const model = nameAtLogin(registry, request.model);
    const { client } = ties;
    const seen = this.seen.get(id);
    const isStillOpen = seen?.opening === ties.opening && seen.client === client;
    const mayBeReopened = client === EXEC || (client === TERMINAL_UI && !isStillOpen);
    if (!mayBeReopened || ties.opening === "new" || seen?.model === model) return;
    if (!this.options.mayBeUnchosen?.(id, request.model)) return;
    if (ties.forkedFrom && !this.options.mayBeUnchosen(ties.forkedFrom, request.model)) return;

    const before = await this.modelBeforeReopening(id, ties.forkedFrom);
    if (!before || staysWith(before, model, registry)) return;
    const { codexHome } = this.options;
    if (client === TERMINAL_UI && codexHome && (await wasPicked(codexHome, id, request.model))) return;
    const move = { user, model, origin: ties.forkedFrom || id, isFork: ties.forkedFrom !== "" };
    if (this.heldMoves.isRepeated(move)) {
      this.remember(id, { user, model, opening: ties.opening, client: ties.client });
      return;
    }
    this.heldMoves.hold(id, move);
    throw new Failure("thread_moved", `it was on ${before}, and is now on ${model}`);
  }

  /** A fork that has not left its parent's model goes by the parent, which may have been switched just before. */
  private async modelBeforeReopening(id: string, forkedFrom: string): Promise<string | undefined> {
    const own = (await this.stateOf(id))?.lastAnswered;
    const parent = forkedFrom ? await this.stateOf(forkedFrom) : undefined;
    return parent && (!own || own === parent.lastAnswered) ? parent.model : own;
  }

  /** The model of such a thread may look like one of ours, as a gateway's `deepseek/…` does. */
  private async isPlain(threadId: string): Promise<boolean> {
    const { codexHome } = this.options;
    const [thread] = codexHome ? await readLineage(codexHome, threadId) : [];
    return thread !== undefined && isPlainThread(thread);
  }

  private async stateOf(threadId: string): Promise<ThreadState | undefined> {
    const { codexHome } = this.options;
    return codexHome ? findThreadState(codexHome, threadId) : undefined;
  }

  private remember(id: string, thread: SeenThread): void {
    // These come from the client, and real ones are short.
    if (id.length + thread.model.length + thread.opening.length + thread.client.length > 1000) return;
    this.seen.delete(id);
    this.seen.set(id, thread);
    const [oldest] = this.seen.keys();
    if (oldest && this.seen.size > MOST_REMEMBERED_THREADS) this.seen.delete(oldest);
  }
}

/** The model for a request of no known thread, if there is one provider. A login that was only found gets none. */
function onlyChoice(registry: Registry): string | undefined {
  const model = registry.hasSeveralProviders ? undefined : registry.defaultModel;
  return isAtFoundLogin(model, registry) ? undefined : model;
}

/** Whether going from one model to the other brings in no new provider. */
export function staysWith(before: string, after: string, registry: Registry): boolean {
  const known = registry.tryResolve(nameAtLogin(registry, before)).map(({ provider }) => provider);
  return registry.tryResolve(after).every(({ provider }) => known.includes(provider));
}

/** `/model` can choose a model that no launch has checked. Small jobs and other clients do not send Codex's prompt. */
function resolveFor({ role, headers }: CodexRequest, model: string, registry: Registry): Target[] {
  const targets = registry.resolve(model);
  if (headers.originator && (!role || role === "subagent")) checkContext(targets);
  return targets;
}
