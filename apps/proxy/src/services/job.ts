import type { AskModel, Note, Usage } from "@dragoman/core";
import type { Target } from "../providers/registry/registry";
import type { HttpReply } from "../upstream/receive-reply";

/** Work that the proxy does for a model, beside its turns. Each has a role of its own in traces and usage. */
export type JobRole = "search" | "vision" | "image";

/** What a service may do in the world. All of it lands on one trace. */
export interface Job {
  /** Aborts when the client has gone, or the time is up. */
  signal: AbortSignal;
  /** A call to the target's model, for `collectReply` and a prompt for the target's profile. */
  ask(target: Target): AskModel;
  /** Does work that calls `post` with the first of these models that can, and with a new key if one is refused. */
  withFirst<Result>(targets: readonly Target[], work: (target: Target) => Promise<Result>): Promise<Result>;
  /** POSTs to a provider's own API, with its key. A path goes after its base URL. */
  post(target: Target, path: string, body: string | Buffer, headers?: Record<string, string>): Promise<HttpReply>;
  /** Calls a service that is no provider, such as a search engine. With a body the call is a POST. */
  send(service: string, call: { url: URL; headers: Record<string, string>; body?: string }): Promise<HttpReply>;
  /** Takes what the latest `post` used. `ask` counts for itself. */
  count(usage: Usage): void;
  note(note: Note): void;
  /** Masks the keys of the targets that were called. */
  redact(text: string): string;
}

/**
 * Runs a job under a trace of its own. What `work` throws fails the trace, and is thrown on as a `Failure`. After
 * `limitMs` its calls are cut off, and it fails as `stalled`.
 */
export type RunJob = <Result>(role: JobRole, work: (job: Job) => Promise<Result>, limitMs?: number) => Promise<Result>;
