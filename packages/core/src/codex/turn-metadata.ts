import { parseJson } from "../json/parse";
import { asObject, asObjects, asString, type JsonObject } from "../json/values";

export type RequestHeaders = Readonly<Record<string, string | string[] | undefined>>;

/** What Codex says of where a request comes from. A field is empty if it does not say. */
export interface TurnMetadata {
  threadId: string;
  /** The thread that started this one, for a sub-agent or a review. */
  parentThreadId: string;
  /** The thread at the top of those: the user's own. */
  rootThreadId: string;
  forkedFrom: string;
  /** The turn that the user's message began. Codex 0.144 does not tell a sub-agent. */
  userTurnId: string;
  /** `turn`, `compaction` or `memory`. */
  requestKind: string;
  /** Why Codex wants a summary: `model_downshift`, `context_limit`, `user_requested` and so on. */
  summaryReason: string;
  /** What started the thread: `user`, `system`, `thread_title` and so on. */
  threadSource: string;
  /** The job of a thread that Codex started: `collab_spawn`, `review`, `guardian` and so on. */
  job: string;
  /** How Codex 0.177 came by the thread's history: `new`, `cold_resume`, `cold_fork` and so on. */
  opening: string;
  /** The program that sent the request, such as `codex-tui`. */
  client: string;
  sandbox: string;
}

const METADATA = "x-codex-turn-metadata";
const XML_ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** The one reader of Codex's turn metadata, which comes in a header and again in the body. */
export function readTurnMetadata(headers: RequestHeaders, body: JsonObject = {}): TurnMetadata {
  const text = asString(headers[METADATA] ?? asObject(body.client_metadata)[METADATA]);
  const stated = text ? asObject(parseJson(text)) : {};
  const threadId = asString(headers["thread-id"] ?? stated.thread_id ?? body.prompt_cache_key);
  const parentThreadId = asString(headers["x-codex-parent-thread-id"] ?? stated.parent_thread_id);
  return {
    threadId,
    parentThreadId,
    rootThreadId: asString(headers["session-id"] ?? stated.session_id) || parentThreadId || threadId,
    forkedFrom: asString(stated.forked_from_thread_id),
    userTurnId: asString(stated.root_turn_id ?? (parentThreadId ? "" : stated.turn_id)),
    requestKind: asString(stated.request_kind),
    summaryReason: asString(asObject(stated.compaction).reason),
    threadSource: asString(stated.thread_source),
    job: asString(headers["x-openai-subagent"]),
    opening: asString(stated.history_initialization),
    client: clientIn(asString(headers["user-agent"])) ?? asString(headers.originator),
    sandbox: asString(stated.sandbox),
  };
}

/** The last part names the running program. The first may name an SDK around it, and `originator` the thread's first. */
function clientIn(userAgent: string): string | undefined {
  return (/\((codex[\w-]*); [^()]*\)$/.exec(userAgent) ?? /^(codex[\w-]*)\//.exec(userAgent))?.[1];
}

/** The working folders that Codex has told the model of, in order. The last is the project's folder now. */
export function readFolders(input: readonly JsonObject[]): string[] {
  return input
    .filter(({ role }) => role === "user" || role === "developer")
    .flatMap(({ content }) => asObjects(content).map(({ text }) => asString(text)))
    .filter((text) => text.startsWith("<environment_context>"))
    .flatMap((text) => [...text.matchAll(/<cwd>([^<]+)<\/cwd>/g)])
    .map(([, folder = ""]) => folder.replace(/&(\w+);/g, (all, name: string) => XML_ENTITIES[name] ?? all));
}
