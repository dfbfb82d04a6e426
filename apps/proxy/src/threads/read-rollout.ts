import type { JsonObject } from "@dragoman/core";
import { asObject, asObjects, asString, parseJson } from "@dragoman/core/internal";
import { findRollout, linesFromEnd, linesFromStart } from "./rollout-files";

/** How a thread began. */
export interface ThreadStart {
  /** Codex's id of the provider. */
  provider: string;
  /** `cli`, `vscode` or `exec`. Empty for a sub-agent or a side chat. */
  source: string;
  folder: string;
  firstMessage: string;
  forkedFrom: string;
  startedAt: number;
}

/** Where a thread stands now. A field is missing if the rollout does not say. */
export interface ThreadState {
  /** The model that it is set to. A `/model` switch counts at once. */
  model?: string;
  /** The model of its last turn. */
  lastAsked?: string;
  /** The model of its last turn that got an answer. */
  lastAnswered?: string;
  /** The id of that turn. */
  answeredTurn?: string;
  /** The model that the user last chose in `/model` since that answer. */
  picked?: string;
  folder?: string;
  /** When its last turn began. */
  askedAt?: number;
  /** When the user last reopened it, changed its settings or began a turn in it. */
  enteredAt?: number;
}

const MOST_FORKS_FOLLOWED = 20;

export async function readThreadStart(path: string): Promise<ThreadStart> {
  let meta: JsonObject | undefined;
  let firstMessage = "";
  for await (const line of linesFromStart(path)) {
    const payload = asObject(asObject(parseJson(line)).payload);
    meta ??= payload;
    firstMessage = userText(payload);
    if (firstMessage) break;
  }
  return {
    provider: asString(meta?.model_provider),
    source: meta?.attached_thread ? "" : asString(meta?.source),
    folder: asString(meta?.cwd),
    firstMessage,
    forkedFrom: asString(meta?.forked_from_id),
    startedAt: Date.parse(asString(meta?.timestamp)) || 0,
  };
}

export function userText(payload: JsonObject): string {
  // Codex 0.144 writes the first form, and 0.177 the second.
  if (payload.type === "user_message") return asString(payload.message);
  const item = asObject(payload.item);
  if (item.type !== "UserMessage") return "";
  return asObjects(item.content)
    .map((part) => asString(part.text))
    .join("");
}

export async function readThreadState(path: string): Promise<ThreadState> {
  const state: ThreadState = {};
  let isAnswered = false;
  let later: JsonObject[] = [];
  for await (const line of linesFromEnd(path)) {
    const record = asObject(parseJson(line));
    const payload = asObject(record.payload);
    if (isPick([payload, ...later])) state.picked ??= asString(asObject(payload.thread_settings).model);
    later = [payload, ...later.slice(0, 1)];
    // What a later job wrote, such as a review, is no answer to this turn.
    if (payload.type === "task_complete" || payload.type === "turn_aborted") isAnswered = false;
    if (record.type === "response_item") isAnswered ||= payload.role === "assistant" || "call_id" in payload;
    const isTurn = record.type === "turn_context";
    const settings = isTurn ? payload : asObject(payload.thread_settings);
    const model = asString(settings.model);
    if (!model) continue;
    const time = Date.parse(asString(record.timestamp));
    state.enteredAt ??= time;
    if (isTurn) state.askedAt ??= time;
    state.model ??= model;
    state.folder ??= asString(settings.cwd) || undefined;
    if (isTurn) state.lastAsked ??= model;
    if (isTurn && isAnswered) return { ...state, lastAnswered: model, answeredTurn: asString(payload.turn_id) };
  }
  return state;
}

/**
 * Whether these three records in a row begin with a choice in `/model`, which records the model and then its effort.
 * Reopening a thread leaves one record at most. So does any other setting, and so does the start of a turn.
 */
function isPick([first, second, next]: JsonObject[]): boolean {
  if (!first?.thread_settings || !second?.thread_settings || next?.type === "task_started") return false;
  const lessEffort = ({ thread_settings: settings }: JsonObject): string =>
    JSON.stringify(settings, (key, value: unknown) => (key === "reasoning_effort" ? undefined : value));
  return lessEffort(first) === lessEffort(second);
}

/** The state of a thread, or nothing if Codex's home has no readable record of it. */
export async function findThreadState(home: string, threadId: string): Promise<ThreadState | undefined> {
  let state: ThreadState | undefined;
  let id = threadId;
  try {
    // A fork's rollout may leave out the turns that it inherited.
    for (let forks = 0; id && forks < MOST_FORKS_FOLLOWED; forks++) {
      const file = await findRollout(home, id);
      if (!file) break;
      state = { ...(await readThreadState(file.path)), ...state };
      if (state.lastAnswered) break;
      id = (await readThreadStart(file.path)).forkedFrom;
    }
  } catch {
    // Codex may archive or compress a rollout at any moment.
  }
  return state;
}
