import { LIMITS } from "../json/limits";
import { exceededLimit, parseJson } from "../json/parse";
import { asString, isObject, type JsonObject } from "../json/values";
import { Failure } from "../model/failure";
import { messageItem } from "../wires/responses/items";
import { type RequestHeaders, readTurnMetadata, type TurnMetadata } from "./turn-metadata";

export type { RequestHeaders };

export type Role = "review" | "subagent" | "title" | "memory";

/** A request from Codex, checked only as deep as is needed to route it. */
export interface CodexRequest {
  model: string;
  stream: boolean;
  input: JsonObject[];
  body: JsonObject;
  headers: RequestHeaders;
  metadata: TurnMetadata;
  threadId: string | undefined;
  /** The side job that this request serves, if it is not the user's own turn. */
  role: Role | undefined;
  /** What started the thread, in Codex's words: `user`, `system` and so on. */
  threadSource?: string | undefined;
  /** `local` wants the summary as a message, `remote` as a compaction item. */
  compaction: "local" | "remote" | undefined;
}

const REFERENCE_ADVICE =
  "input has an item_reference; set store to false, which the AI SDK takes in providerOptions.openai";

/** Reads the body of `POST /v1/responses`. Throws a `Failure` for one that cannot be served. */
export function readRequest(text: string, headers: RequestHeaders = {}): CodexRequest {
  const body = parseJson(text);
  if (!isObject(body)) {
    const limit = exceededLimit(text);
    if (!limit) throw new Failure("bad_request", "the body is not a JSON object");
    const what = limit === "jsonDepth" ? "levels of nesting" : "values";
    throw new Failure("request_too_large", `its JSON has more than ${LIMITS[limit]} ${what}`);
  }
  return requestFrom(body, headers);
}

/** The same for a body that is parsed already. */
export function requestFrom(body: JsonObject, headers: RequestHeaders): CodexRequest {
  if (body.previous_response_id || body.conversation) {
    throw new Failure("stateful_request", "previous_response_id or conversation");
  }
  if (!asString(body.model)) throw new Failure("bad_request", "model must be a string");
  if (body.tools != null && !Array.isArray(body.tools)) throw new Failure("bad_request", "tools must be a list");
  const input = readInput(body.input);
  if (input.some(isReference)) throw new Failure("stateful_request", REFERENCE_ADVICE);
  const metadata = readTurnMetadata(headers, body);
  return {
    model: asString(body.model),
    stream: body.stream === true,
    input,
    body,
    headers,
    metadata,
    threadId: metadata.threadId || undefined,
    role: readRole(asString(body.model), metadata),
    threadSource: metadata.threadSource || undefined,
    compaction: readCompaction(input, metadata),
  };
}

function readRole(model: string, { job, requestKind, threadSource }: TurnMetadata): Role | undefined {
  if (job === "guardian" || model === "codex-auto-review") return "review";
  if (job.startsWith("memory") || requestKind === "memory") return "memory";
  if (threadSource === "thread_title") return "title";
  // The user's own `/review` has a model setting in Codex, and a summary belongs to its thread.
  return job && job !== "review" && job !== "compact" ? "subagent" : undefined;
}

function readInput(input: unknown): JsonObject[] {
  if (typeof input === "string") return [messageItem("user", input)];
  if (Array.isArray(input) && input.every(isObject)) return input;
  throw new Failure("bad_request", "input must be a string or a list of items");
}

/** A reference may leave out its type, and then it is an id and nothing else. */
function isReference(item: JsonObject): boolean {
  return item.type === "item_reference" || (!item.type && !item.role && typeof item.id === "string");
}

/** Only Codex's own marks count. Any other client may send a history and no tools, and want an ordinary answer. */
function readCompaction(input: JsonObject[], { job, requestKind }: TurnMetadata): CodexRequest["compaction"] {
  if (input.at(-1)?.type === "compaction_trigger") return "remote";
  return requestKind === "compaction" || job === "compact" ? "local" : undefined;
}
