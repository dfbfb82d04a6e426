import { asObject, asObjects, asString, BODY_FIELDS, type JsonObject, toolNameOf } from "@dragoman/core/internal";
import { entriesOf } from "./pieces";

/** A provider's refusal: its words, and the field that it names beside them. */
export interface Refusal {
  words: string;
  param?: string | undefined;
}

/** The messages or items of a request. */
interface History {
  field: string;
  items: JsonObject[];
}

/** Errors write `someField` as `some_field` too. */
const FUNCTION_LISTS = BODY_FIELDS.functions.map((field) => field.replace(/[A-Z]/g, "_?$&")).join("|");
const INDEX = String.raw`(?:\.?\[|\.|/|["'],\s*| -> )(\d+)\]?`;
/** As in `messages.3`, `messages[3]` or `"messages", 3`. It takes in the rest of the path, which may repeat a name. */
const PATH = new RegExp(
  String.raw`\b(tools|${BODY_FIELDS.history.join("|")})${INDEX}(?:\.(?:${FUNCTION_LISTS})${INDEX})?[\w.[\]]*`,
  "i",
);
/** A gateway passes on the words of a host that got another request, with its messages counted another way. */
const RELAYED = /Provider returned error|litellm|(?:Anthropic|Bedrock|Vertex_?AI)Exception/i;
const ANTHROPICS_WORDS =
  /\btool_(?:use|result)|messages\.\d+\.content\.\d+(?:\.(?:text|thinking|image)\b|:)|content blocks?\b/;
const MESSAGE_NUMBER = /\b(?:message|item)\b[^.:;]{0,30}?\b(index|position) (\d+)|\b(?:message|item) #?(\d+)\b/i;
const CALL_NUMBER = /function call `[^`]+` ?(?:, position (\d+)|in the (\d+)\. content block)/i;
const ROLE =
  /\brole\W{1,3}(system|developer|user|assistant|tool)\b|\b(system|user|assistant|tool)(?: tool call)? message/i;
const ID_FIELD = /"(?:id|call_id|tool_call_id|tool_use_id)":"([^"]{4,})"/g;
const ABOUT_CALL = /no tool output|without\W+tool_result|did not have response/i;
const ABOUT_RESULT = /no tool call found|unexpected\W+tool_use_id|not found in\W+tool_calls/i;
const SCHEMA_OF = /schema for (?:function|tool) ['"`]([\w.-]+)['"`]/i;

/** The path of the piece of `body` that a refusal points to. Nothing unless it has one reading. */
export function findBlamed({ words, param = "" }: Refusal, body: JsonObject): string | undefined {
  const field = BODY_FIELDS.history.find((each) => Array.isArray(body[each])) ?? "";
  const history = { field, items: asObjects(body[field]) };
  const sent = JSON.stringify(body);
  const isRecounted = RELAYED.test(words) || (history.items.some(isSystem) && ANTHROPICS_WORDS.test(words));
  // A host may quote the request, and a thread about code is full of paths.
  const ownMatch = (pattern: RegExp): RegExpExecArray | undefined => {
    const match = isRecounted ? null : pattern.exec(words);
    return match && !sent.includes(match[0]) ? match : undefined;
  };
  const entries = new Map(entriesOf(body));
  const path = (isRecounted ? null : PATH.exec(param)) ?? ownMatch(PATH);
  const blamed = path
    ? byPath(path, body)
    : (byNumber(ownMatch, words, history) ?? byId(words, history) ?? bySchema(words, entries) ?? byField(param, body));
  return blamed && entries.has(blamed) ? blamed : undefined;
}

function byPath([, name = "", index, functionIndex]: RegExpExecArray, body: JsonObject): string | undefined {
  const list = name.toLowerCase();
  if (list !== "tools") return `${list}[${index}]`;
  const first = asObject(asObjects(body.tools)[0]);
  const functions = BODY_FIELDS.functions.map((field) => first[field]).find(Array.isArray);
  if (!functions) return functionIndex === undefined ? `tools[${index}]` : undefined;
  // Each function of the first tool is a piece of its own, and the other tools follow them.
  if (index === "0") return Number(functionIndex) < functions.length ? `tools[${functionIndex}]` : undefined;
  return `tools[${functions.length + Number(index) - 1}]`;
}

/**
 * An index counts from 0. Any other number may count from 0 or 1, with or without the system messages, so it points
 * to an item only if the role that is named leaves one of these readings.
 */
function byNumber(
  find: (pattern: RegExp) => RegExpExecArray | undefined,
  words: string,
  { field, items }: History,
): string | undefined {
  const [, kind, ...digits] = find(MESSAGE_NUMBER) ?? [];
  // Gemini counts its own contents, also when it was sent messages.
  const [call, ...callDigits] = (items.some(({ role }) => role === "model") && find(CALL_NUMBER)) || [];
  const number = Number([...callDigits, ...digits].find(Boolean));
  const role = call ? "assistant" : ROLE.exec(words)?.slice(1).find(Boolean)?.toLowerCase();
  const all = [...items.keys()];
  const spoken = all.filter((at) => !isSystem(asObject(items[at])));
  const readings =
    kind?.toLowerCase() === "index" ? [all[number]] : [all, spoken].flatMap((list) => [list[number], list[number - 1]]);
  const fitting = new Set(readings.filter((at) => at !== undefined && (!role || roleOf(items[at]) === role)));
  return fitting.size === 1 ? `${field}[${[...fitting][0]}]` : undefined;
}

/** A call and its result share an id, so the words must say which of them is meant. */
function byId(words: string, { field, items }: History): string | undefined {
  const said = new Set(words.match(/[\w-]+(?:[.:][\w-]+)*/g));
  // A plain word or a number that is an id too may be there by chance.
  const isNamed = ([, id = ""]: RegExpExecArray): boolean => said.has(id) && !/^(?:[a-z]+|\d+)$/.test(id);
  const holders = [...items.keys()].filter((at) => [...JSON.stringify(items[at]).matchAll(ID_FIELD)].some(isNamed));
  const [first, second] = holders;
  if (first === undefined || holders.length > 2) return undefined;
  if (second === undefined || ABOUT_CALL.test(words)) return `${field}[${first}]`;
  return ABOUT_RESULT.test(words) ? `${field}[${second}]` : undefined;
}

function bySchema(words: string, entries: ReadonlyMap<string, unknown>): string | undefined {
  const name = SCHEMA_OF.exec(words)?.[1];
  return [...entries].find(([path, tool]) => path.startsWith("tools[") && toolNameOf(asObject(tool)) === name)?.[0];
}

/** The field that holds a place such as `generation_config.top_k`, in whichever case the request spells it. */
function byField(param: string, body: JsonObject): string | undefined {
  const plain = (name: string): string => name.replaceAll("_", "").toLowerCase();
  const [field = ""] = param.replace(/^\w+Request\./, "").split(/[.[]/);
  return Object.keys(body).find((key) => plain(key) === plain(field));
}

function roleOf(item: JsonObject | undefined): string {
  return item?.role === "model" ? "assistant" : asString(item?.role);
}

function isSystem({ role }: JsonObject): boolean {
  return role === "system" || role === "developer";
}
