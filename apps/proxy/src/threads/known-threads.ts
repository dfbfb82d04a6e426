import type { CodexRequest } from "@dragoman/core";
import { LRUCache } from "lru-cache";
import type { Registry } from "../providers/registry/registry";
import { type Store, storeKey } from "../store/store";
import { findThreadState, type ThreadState } from "./read-rollout";

/** Ids and models come from the client, and real ones are short. */
const LONGEST_NAME = 500;
const KEEP_DAYS = 30;
const DAY_MS = 86_400_000;

/** What the program that started Codex knows of its threads. */
export interface ThreadOptions {
  /** For a proxy that serves one Codex: the model of a thread that has had no turn yet, if that is certain. */
  startModel?: (() => string | undefined) | undefined;
  /** Whether Codex, and not the user, may have put a reopened thread on this model. */
  mayBeUnchosen?: ((threadId: string, model: string) => boolean) | undefined;
  /** Hears of each turn in a thread of the user's own. A turn that was refused has no model. */
  onTurn?: ((threadId: string, model: string | undefined) => void) | undefined;
}

export interface RouterOptions extends ThreadOptions {
  /** Where Codex's rollouts are, if the clients' Codex runs on this machine. */
  codexHome: string | undefined;
}

/** One request, with all that is known around it. */
export interface Asked extends RouterOptions {
  request: CodexRequest;
  registry: Registry;
  user: string | undefined;
  served: ServedThreads;
}

/** The model that each thread's last turn went to: at this proxy, or with a store at any replica. */
export class ServedThreads {
  private readonly threads = new LRUCache<string, { user: string | undefined; model: string }>({ max: 10_000 });
  /** The models of each person's turns of the last day, at any replica. The latest is first. */
  private readonly recent = new Map<string | undefined, string[]>();

  constructor(private readonly store?: Store) {}

  remember(id: string, user: string | undefined, model: string): void {
    if (!isThreadId(id) || model.length > LONGEST_NAME) return;
    this.threads.set(keyOf(id, user), { user, model });
    this.store?.write(keyOf(id, user), { model }, KEEP_DAYS);
    this.store?.write(storeKey("models", user), { [model]: String(Date.now()) }, 1);
  }

  /** Learns what other replicas have served of this person's, and of these threads. */
  async catchUp(user: string | undefined, ...ids: string[]): Promise<void> {
    const { store } = this;
    if (!store) return;
    const readThread = async (id: string): Promise<void> => {
      const { model } = await store.read(keyOf(id, user));
      if (model) this.threads.set(keyOf(id, user), { user, model });
    };
    const threads = [...new Set(ids)].filter(isThreadId).map(readThread);
    const [usedAt] = await Promise.all([store.read(storeKey("models", user)), ...threads]);
    const timeOf = (model: string): number => Number(usedAt[model]);
    const recent = Object.keys(usedAt).filter((model) => timeOf(model) > Date.now() - DAY_MS);
    recent.sort((one, other) => timeOf(other) - timeOf(one));
    this.recent.set(user, recent);
  }

  modelOf(id: string, user: string | undefined): string | undefined {
    return this.threads.peek(keyOf(id, user))?.model;
  }

  /** Those of all of a person's threads, the latest first. */
  modelsOf(user: string | undefined): string[] {
    const known = [...this.threads.values()].filter((each) => each.user === user).map(({ model }) => model);
    return [...new Set([...(this.recent.get(user) ?? []), ...known])];
  }
}

function keyOf(id: string, user: string | undefined): string {
  return storeKey("thread", user, id);
}

function isThreadId(id: string): boolean {
  return id !== "" && id.length <= LONGEST_NAME;
}

/** Codex's own record of a thread. It knows of a switch that no turn has followed, and it outlives the proxy. */
export async function recordOf({ codexHome }: Asked, threadId: string): Promise<ThreadState | undefined> {
  return codexHome && threadId ? findThreadState(codexHome, threadId) : undefined;
}
