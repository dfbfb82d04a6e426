import { exceededLimit, parseJson } from "../json/parse";
import { asArray, asObject, asString, isObject, type JsonObject } from "../json/values";
import { Failure } from "../turn/failure";
import { LIMITS } from "../turn/limits";
import { messageItem } from "./items";

export type RequestHeaders = Readonly<Record<string, string | string[] | undefined>>;

export type Role = "review" | "subagent" | "title" | "memory";

/** A request from Codex, checked only as deep as is needed to route it. */
export interface CodexRequest {
  model: string;
  stream: boolean;
  input: JsonObject[];
  body: JsonObject;
  headers: RequestHeaders;
  threadId: string | undefined;
  /** The side job that this request serves, if it is not the user's own turn. */
  role: Role | undefined;
  /** `local` wants the summary as a message, `remote` as a compaction item. */
  compaction: "local" | "remote" | undefined;
}

/** Reads the body of `POST /v1/responses`. Throws a `Failure` for one that cannot be served. */
export function readRequest(text: string, headers: RequestHeaders = {}): CodexRequest {
  const body = parseJson(text);
  if (!isObject(body)) {
    const limit = exceededLimit(text);
    if (!limit) throw new Failure("bad_request", "the body is not a JSON object");
    const what = limit === "jsonDepth" ? "levels of nesting" : "values";
    throw new Failure("request_too_large", `its JSON has more than ${LIMITS[limit]} ${what}`);
  }
  if (body.previous_response_id || body.conversation) throw new Failure("stateful_request");
  if (!asString(body.model)) throw new Failure("bad_request", "model must be a string");
  if (body.tools != null && !Array.isArray(body.tools)) throw new Failure("bad_request", "tools must be a list");
  const input = readInput(body.input);
  const metadataText = headers["x-codex-turn-metadata"] ?? asObject(body.client_metadata)["x-codex-turn-metadata"];
  const metadata = metadataText ? asObject(parseJson(asString(metadataText))) : {};
  return {
    model: asString(body.model),
    stream: body.stream === true,
    input,
    body,
    headers,
    threadId: asString(headers["thread-id"]) || asString(body.prompt_cache_key) || undefined,
    role: readRole(asString(body.model), asString(headers["x-openai-subagent"]), metadata),
    compaction: readCompaction(body, input, metadata),
  };
}

function readRole(model: string, subagent: string, metadata: JsonObject): Role | undefined {
  if (subagent === "guardian" || model === "codex-auto-review") return "review";
  if (subagent.startsWith("memory") || metadata.request_kind === "memory") return "memory";
  if (metadata.thread_source === "thread_title") return "title";
  // The user's own `/review` has a model setting in Codex, and a summary belongs to its thread.
  return subagent && subagent !== "review" && subagent !== "compact" ? "subagent" : undefined;
}

function readInput(input: unknown): JsonObject[] {
  if (typeof input === "string") return [messageItem("user", input)];
  if (Array.isArray(input) && input.every(isObject)) return input;
  throw new Failure("bad_request", "input must be a string or a list of items");
}

function readCompaction(body: JsonObject, input: JsonObject[], metadata: JsonObject): CodexRequest["compaction"] {
  if (input.at(-1)?.type === "compaction_trigger") return "remote";
  if (metadata.request_kind === "compaction") return "local";
  // Without the metadata, the sign is an empty tool list over a history that has something to summarise.
  const lists = body.tools ? [body] : input.filter((item) => item.type === "additional_tools");
  const hasEmptyList = lists.length > 0 && lists.every((each) => asArray(each.tools).length === 0);
  const hasHistory = (): boolean => input.some((item) => item.role === "assistant" || "call_id" in item);
  return hasEmptyList && !metadata.request_kind && hasHistory() ? "local" : undefined;
}
