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
  folder?: string;
  /** When its last turn began. */
  askedAt?: number;
  /** When the user last reopened it, changed its settings or began a turn in it. */
  enteredAt?: number;
}

const MOST_FORKS_FOLLOWED = 20;
/** Faster than a person can do two things. */
const ONE_ACTION_MS = 200;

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
  for await (const line of linesFromEnd(path)) {
    const record = asObject(parseJson(line));
    const payload = asObject(record.payload);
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
 * Whether the user picked the model of the running turn in `/model`. The picker sets the model and then its effort,
 * which leaves two records at once. Reopening a thread leaves one.
 */
export async function wasPicked(home: string, threadId: string, model: string): Promise<boolean> {
  const file = await findRollout(home, threadId);
  const times = file ? await timesSetTo(file.path, model).catch((): number[] => []) : [];
  const [first, second] = times;
  return first !== undefined && second !== undefined && second - first < ONE_ACTION_MS;
}

/** When the thread was set to this model since it was last on another, less the record that each turn begins with. */
async function timesSetTo(path: string, model: string): Promise<number[]> {
  const times: number[] = [];
  let isBeforeTurn = false;
  let laterType: unknown;
  for await (const line of linesFromEnd(path)) {
    const record = asObject(parseJson(line));
    const payload = asObject(record.payload);
    const setTo = asString(asObject(payload.thread_settings).model);
    const named = record.type === "turn_context" ? asString(payload.model) : setTo;
    if (named && named !== model) break;
    if (setTo && isBeforeTurn && laterType !== "task_started") times.unshift(Date.parse(asString(record.timestamp)));
    isBeforeTurn ||= payload.type === "task_started";
    laterType = payload.type;
  }
  return times;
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
