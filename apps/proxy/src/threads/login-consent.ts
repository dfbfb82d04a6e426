import type { CodexRequest } from "@dragoman/core";
import { asObject, asString } from "@dragoman/core/internal";
import { Failure } from "@dragoman/core/model";
import { projectFileNaming, readCodexSettings } from "../home/codex-settings";
import { isAtFoundLogin, nameAtLogin } from "../providers/registry/login-target";
import type { Registry } from "../providers/registry/registry";
import { foldersIn } from "./bare-names";
import { isPlainThread } from "./lineage";
import { listThreads } from "./list-threads";
import { findThreadState } from "./read-rollout";
import type { ThreadTies } from "./thread-ties";

/** What the router knows of a request that is about to go to a login that was only found. */
export interface LoginUse {
  request: CodexRequest;
  ties: ThreadTies;
  /** The full name that it would go to. */
  model: string;
  registry: Registry;
  /** The model of a thread's last turn at this proxy. */
  servedOn: (threadId: string) => string | undefined;
}

/** The user never set up a found login, so only their own choice may bring a thread to it. A project's is not theirs. */
export class LoginConsent {
  /** The last merging of memories that was allowed. It makes many requests, and its check reads every thread. */
  private allowedMerge: string | undefined;

  constructor(
    private readonly codexHome: string,
    private readonly startModel: (() => string | undefined) | undefined,
  ) {}

  /** Whether the user gave this model to new threads, at the launch, in the picker or in their own config. */
  isUsersModel(model: string, registry: Registry): boolean {
    // A launch has no start model once the user has picked another.
    if (this.startModel) return (this.startModel() ?? model) === model;
    return nameAtLogin(registry, asString(readCodexSettings(this.codexHome).model)) === model;
  }

  /** Throws if the request holds a thread that the user did not send to the login. */
  async check(use: LoginUse): Promise<void> {
    const { request, ties, model, registry, servedOn } = use;
    const isOnLogin = (name: string | undefined): boolean =>
      isAtFoundLogin(nameAtLogin(registry, name ?? ""), registry);
    const isMerge = request.role === "memory" && ties.isDetached;
    if (!isMerge && ties.owners.some((id) => isOnLogin(servedOn(id)))) return;
    const own = readCodexSettings(this.codexHome);
    if (request.role === "memory" && Object.values(asObject(own.memories)).includes(model)) return;
    if (isMerge) return this.checkMerge(use);

    const states = await Promise.all(ties.owners.map((id) => findThreadState(this.codexHome, id)));
    const answeredOn = states.flatMap((state) => state?.lastAnswered ?? []);
    if (answeredOn.some(isOnLogin)) return;
    if (request.role === "memory") throw new Failure("unknown_thread", `${model} has not answered in that thread`);

    const isReview = request.headers["x-openai-subagent"] === "review";
    if (isReview && own.review_model === model) return;
    const isUsers = this.isUsersModel(model, registry);
    const isElsewhere = answeredOn.length > 0 || ties.owners.some(servedOn);
    if (isUsers && !(isReview && (isElsewhere || this.startModel?.() !== model))) return;
    const keys = [...(isUsers ? [] : ["model"]), ...(isReview ? ["review_model"] : [])];
    const folders = [...foldersIn(request), ...states.flatMap((state) => state?.folder ?? [])];
    const file = folders.map((folder) => projectFileNaming(model, folder, this.codexHome, keys)).find(Boolean);
    if (file) throw new Failure("login_not_chosen", `${model} is named in ${file}`);
  }

  /** Codex merges the memories of all threads in one job. */
  private async checkMerge({ request: { threadId }, registry }: LoginUse): Promise<void> {
    if (threadId && threadId === this.allowedMerge) return;
    for await (const thread of listThreads(this.codexHome)) {
      // Codex draws no memories from its side threads, and a thread with no model has had no turn.
      if (!thread.source || !thread.model) continue;
      const isWithOpenAi = isPlainThread(thread)
        ? thread.provider === "openai"
        : isAtFoundLogin(nameAtLogin(registry, thread.model), registry);
      if (!isWithOpenAi) throw new Failure("unknown_thread", `the memories may include a thread on ${thread.model}`);
    }
    this.allowedMerge = threadId;
  }
}
