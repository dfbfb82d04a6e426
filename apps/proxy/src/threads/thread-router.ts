import { createHash } from "node:crypto";
import type { CodexRequest } from "@dragoman/core";
import { limitAgentModels, splitOffMemories } from "@dragoman/core/internal";
import { Failure, slugOf } from "@dragoman/core/model";
import { LRUCache } from "lru-cache";
import { checkContext } from "../providers/registry/check-context";
import { withFallbacks } from "../providers/registry/fallbacks";
import { nameAtLogin } from "../providers/registry/login-target";
import type { Registry, Target } from "../providers/registry/registry";
import type { ChangedBody } from "./changed-body";
import { type Asked, type RouterOptions, ServedThreads } from "./known-threads";
import { checkLogin } from "./login-consent";
import { isNamedForMemories, mayRead, modelToDraw, modelToMerge, readSources } from "./memories";
import { checkMove } from "./moves";
import { heirOfPlainModel, modelAsNamed, modelOfErrand, modelOfThread } from "./side-requests";
import { agentModelsFor, modelOfSubagent, rootModel } from "./sub-agents";
import { successorOf } from "./successor";

interface Case {
  when(request: CodexRequest, asked: Asked): boolean;
  /** The name of a model or a route. Nothing leaves it to the later cases, and a `Failure` sends it nowhere. */
  goesTo(asked: Asked): Promise<string | undefined> | string | undefined;
}

/** Where each request goes. The first case that names a model decides, and what is left is the user's own turn. */
const CASES: Record<string, Case> = {
  "a job that [roles] gives a model": {
    when: ({ role }) => role !== undefined,
    goesTo: ({ request: { role }, registry }) => role && registry.config.roles?.[role],
  },
  "a memory job that Codex's config gives a model": {
    when: ({ role }, asked) => role === "memory" && isNamedForMemories(asked),
    goesTo: ({ request }) => request.model,
  },
  "drawing a memory from one thread": {
    when: ({ metadata }) => metadata.requestKind === "memory",
    goesTo: modelToDraw,
  },
  "merging the memories of all threads": {
    when: ({ role }) => role === "memory",
    goesTo: modelToMerge,
  },
  "the terminal UI's title or recap": {
    when: ({ metadata: { client, threadSource } }) =>
      client === "codex-tui" && ["thread_title", "system"].includes(threadSource),
    goesTo: modelOfErrand,
  },
  "compacting a fork of plain Codex's thread": {
    when: ({ role, compaction }) => compaction !== undefined && !role,
    goesTo: heirOfPlainModel,
  },
  "a side request under one of OpenAI's names": {
    when: (request, { registry }) => isSideRequest(request) && !registry.isOurName(request.model),
    goesTo: modelOfThread,
  },
  "a sub-agent, or a job for one: a model may have chosen the name": {
    when: ({ role, metadata: { job, parentThreadId, rootThreadId } }) =>
      role === "subagent" || (job !== "" && parentThreadId !== "" && parentThreadId !== rootThreadId),
    goesTo: modelOfSubagent,
  },
  "a review or a title, under the name of its thread's model or of review_model": {
    when: ({ role, metadata }) => role !== undefined || metadata.job === "review",
    goesTo: modelAsNamed,
  },
};

/** The user's own turn, and its compaction, go to the model that they name, if the user chose it. */
async function ownTurn(asked: Asked): Promise<string> {
  const { request, registry, onTurn } = asked;
  const { threadId, forkedFrom, opening } = request.metadata;
  const model = nameAtLogin(registry, request.model);
  const tell = (served?: string): void => void (threadId && !request.compaction && onTurn?.(threadId, served));
  tell();
  await checkLogin(asked, threadId, request.model);
  if (opening !== "new") await checkMove(asked, threadId, request.model, forkedFrom);
  resolveFor(request, model, registry);
  tell(model);
  return model;
}

const OTHER_MODELS = "Listed only the models that sub-agents may use.";
const OTHER_MEMORIES = "Left out Codex's memories, which this provider has not had. See memories_may_go_to.";

/** Chooses the models for each request, so that a thread goes only where the user sent it. */
export class ThreadRouter {
  /** Reading the sources takes many files, so it is done again only when Codex gives a thread other memories. */
  private readonly memorySources = new LRUCache<string, (string | undefined)[]>({ max: 1000 });

  constructor(
    private readonly options: RouterOptions,
    private readonly served = new ServedThreads(),
  ) {}

  async route(request: CodexRequest, registry: Registry, user: string | undefined): Promise<Target[]> {
    const asked = { ...this.options, request, registry, user, served: this.served };
    const { threadId, parentThreadId, rootThreadId } = request.metadata;
    await this.served.catchUp(user, threadId, parentThreadId, rootThreadId);
    const successor = await successorOf(asked).catch(nothingIfRefused);
    const successors = (successor ? registry.tryResolve(successor) : []).map(
      (target): Target => ({ ...target, standsInAs: "successor" }),
    );
    const named = await this.choose(asked).catch((error: unknown) => {
      // The model that the user is leaving may have lost its key, or its place in the config.
      if (successors.length > 0 && error instanceof Failure) return [];
      throw error;
    });
    const earlier = named.filter(({ profile }) => !successors.some((each) => slugOf(each.profile) === slugOf(profile)));
    return withFallbacks(registry, [...earlier, ...successors]);
  }

  private async choose(asked: Asked): Promise<Target[]> {
    const { request, registry, user } = asked;
    let model: string | undefined;
    for (const { when, goesTo } of Object.values(CASES)) model ??= when(request, asked) ? await goesTo(asked) : model;
    const isOwn = model === undefined;
    model ??= await ownTurn(asked);
    const targets = resolveFor(request, model, registry);
    const isThreadsTurn = (isOwn || request.role === "subagent") && !request.compaction;
    if (isThreadsTurn) this.served.remember(request.metadata.threadId, user, model);
    return targets;
  }

  /** The request's body without what these models are not to see, and why. Nothing if there is no such part. */
  async withhold(
    request: CodexRequest,
    targets: Target[],
    registry: Registry,
    user: string | undefined,
  ): Promise<ChangedBody | undefined> {
    const asked = { ...this.options, request, registry, user, served: this.served };
    // The config names a fallback for all that its provider gets.
    const slugs = targets.filter(({ standsInAs }) => standsInAs !== "fallback").map(({ profile }) => slugOf(profile));
    const split = splitOffMemories(request);
    const sources = split ? await this.sourcesOfMemories(asked, split.memories) : [];
    const lessMemories = split && !slugs.every((slug) => mayRead(asked, slug, sources)) ? split.rest : undefined;
    const threadModel = request.threadId ? await rootModel(asked) : undefined;
    const models = agentModelsFor(asked, threadModel ?? (request.role ? undefined : request.model));
    const lessModels = limitAgentModels(lessMemories ?? request.body, models);
    const body = lessModels ?? lessMemories;
    const message = [lessMemories && OTHER_MEMORIES, lessModels && OTHER_MODELS].filter(Boolean).join(" ");
    return body && { body, note: { kind: "dropped", topic: "request", message } };
  }

  /** The models that may have called a tool: the thread's, or those of all the person's threads if it is unknown. */
  async modelsOf(threadId: string, user: string | undefined): Promise<string[]> {
    await this.served.catchUp(user, threadId);
    const known = this.served.modelOf(threadId, user);
    return known ? [known] : this.served.modelsOf(user);
  }

  /** The model that made a search. Codex gives the name that it asked for, which another model may have served. */
  async modelOfSearch(
    name: string,
    caller: CodexRequest["metadata"],
    registry: Registry,
    user: string | undefined,
  ): Promise<string> {
    await this.served.catchUp(user, caller.threadId, caller.rootThreadId);
    const own = this.served.modelOf(caller.threadId, user);
    if (own) return own;
    // Codex 0.144 names only the user's thread, so there a sub-agent shows only by having another model.
    const root = this.served.modelOf(caller.rootThreadId, user);
    const atLogin = nameAtLogin(registry, name);
    const isSubagent = caller.parentThreadId !== "" || (root !== undefined && root !== atLogin);
    if (isSubagent && registry.config.roles?.subagent) return registry.config.roles.subagent;
    if (registry.isOurName(name)) return name;
    return root ?? (this.served.modelsOf(user).includes(atLogin) ? atLogin : name);
  }

  private async sourcesOfMemories(asked: Asked, memories: string): Promise<(string | undefined)[]> {
    const key = createHash("sha256").update(`${asked.request.threadId}\n${memories}`).digest("hex");
    const sources = this.memorySources.get(key) ?? (await readSources(asked));
    this.memorySources.set(key, sources);
    return sources;
  }
}

function nothingIfRefused(error: unknown): undefined {
  if (error instanceof Failure) return undefined;
  throw error;
}

function isSideRequest({ role, compaction, metadata }: CodexRequest): boolean {
  return Boolean(role ?? compaction ?? metadata.job);
}

/** `/model` can choose a model that no launch has checked. Small jobs and other clients do not send Codex's prompt. */
function resolveFor({ role, headers }: CodexRequest, model: string, registry: Registry): Target[] {
  const targets = registry.resolve(model);
  if (headers.originator && (!role || role === "subagent")) checkContext(targets);
  return targets;
}
