import type { CodexRequest } from "@dragoman/core";
import { LRUCache } from "lru-cache";
import type { Registry } from "../providers/registry/registry";
import { findThreadState, type ThreadState } from "./read-rollout";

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

/** The model that each thread's last turn went to, at this proxy. */
export class ServedThreads {
  private readonly threads = new LRUCache<string, { user: string | undefined; model: string }>({ max: 10_000 });

  remember(id: string, user: string | undefined, model: string): void {
    // These come from the client, and real ones are short.
    if (id && id.length + model.length <= 1000) this.threads.set(JSON.stringify([user, id]), { user, model });
  }

  modelOf(id: string, user: string | undefined): string | undefined {
    return this.threads.peek(JSON.stringify([user, id]))?.model;
  }

  /** Those of all of a person's threads, the latest first. */
  modelsOf(user: string | undefined): string[] {
    return [...new Set([...this.threads.values()].filter((each) => each.user === user).map(({ model }) => model))];
  }
}

/** Codex's own record of a thread. It knows of a switch that no turn has followed, and it outlives the proxy. */
export async function recordOf({ codexHome }: Asked, threadId: string): Promise<ThreadState | undefined> {
  return codexHome && threadId ? findThreadState(codexHome, threadId) : undefined;
}
