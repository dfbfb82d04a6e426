import { parseJson } from "../json/parse";
import { asArray, asObject, asObjects, asString, isObject, type JsonObject, without } from "../json/values";

/** What an error body holds, whatever its shape. */
export interface ErrorReport {
  message: string;
  codes: string[];
  param: string;
  /** The objects that make up the error, where a time to wait may be. */
  parts: JsonObject[];
}

/** Thrown by a decoder that finds an error inside a payload. It is judged where the request is known. */
export class ReportedError extends Error {
  constructor(readonly payload: JsonObject) {
    super("The provider reported an error.");
  }
}

const MESSAGE_FIELDS = ["message", "error", "detail", "status_msg", "msg", "error_msg", "error_message", "Message"];
const CODE_FIELDS = "code type status status_code statusCode error_code reason limit_source quotaId Code".split(" ");
const SUCCESS_CODE = /^(?:0+|20+|ok|success)?$/i;
/** The request, as Pydantic's two printed forms repeat it. Each runs up to the next complaint. */
const PRINTED_INPUT = /, 'input': .*?(?=\{'type': '\w+', 'loc'|$)|, input_value=.*?(?=, input_type=|$)/gs;

/** Whether a payload that came after a 200 reports an error. */
export function holdsError(payload: JsonObject): boolean {
  const { error, base_resp: status, type } = payload;
  if (error && (!isObject(error) || Object.values(error).some(Boolean))) return true;
  if (type === "error" || payload.object === "error" || (isObject(status) && Boolean(status.status_code))) return true;
  if (type !== undefined) return type === "response.error";
  return !(payload.choices || payload.candidates || payload.output) && isErrorEnvelope(payload);
}

/** A whole JSON reply that has a few words and nothing else, as web frameworks write their errors. */
export function isBareMessage(document: JsonObject): boolean {
  const keys = Object.keys(document);
  return keys.length === 1 && !isObject(document.message) && MESSAGE_FIELDS.some((field) => document[field]);
}

function isErrorEnvelope(payload: JsonObject): boolean {
  if (payload.success === false || payload.ok === false || asArray(payload.errors).length > 0) return true;
  if (/^(?:error|fail)/i.test(asString(payload.status)) || asObject(payload.Response).Error) return true;
  const code = payload.code ?? payload.error_code ?? payload.status_code ?? payload.statusCode;
  const isFailing = code === undefined ? Number(payload.status) >= 400 : !SUCCESS_CODE.test(asCode(code));
  return isFailing && MESSAGE_FIELDS.some((field) => payload[field]);
}

export function readError(payload: JsonObject): ErrorReport {
  const { base_resp: base, errors, Response: response } = payload;
  const candidates = [payload.error, base, payload.detail, asArray(errors)[0], asObject(response).Error];
  const error = candidates.find(isObject) ?? payload;
  const said = readMessage(error) || readMessage(payload) || asString(asArray(errors)[0]);
  // Routers put the backend's own error in `metadata.raw`, or in the message as JSON.
  const raw = asString(asObject(error.metadata).raw);
  const relayed = relayedError(raw || said);
  const details = [error.details].flat().filter(isObject);
  const violations = details.flatMap((each) => asObjects(each.violations));
  const parts = [error, payload, relayed, error.innererror, error.metadata, ...details, ...violations].filter(isObject);
  const codes = parts.flatMap((part) => CODE_FIELDS.map((field) => asCode(part[field])));
  if (/^[\w.-]{1,80}$/.test(asString(payload.error))) codes.push(asString(payload.error));
  const message = raw ? `${said}: ${readMessage(relayed) || raw}` : said;
  return {
    message: plainText(message.replace(PRINTED_INPUT, " ")),
    codes: error === base ? [`base_resp:${asCode(error.status_code)}`] : codes.filter(Boolean),
    param: asString(error.param),
    parts,
  };
}

function asCode(value: unknown): string {
  return typeof value === "number" ? String(value) : asString(value).slice(0, 100);
}

function relayedError(text: string): JsonObject {
  return asObject(asObject(parseJson(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1))).error);
}

function readMessage(error: JsonObject): string {
  const said = MESSAGE_FIELDS.map((field) => error[field]).find(Boolean);
  if (typeof said !== "object") return asString(said);
  const listed = asObject(said).detail ?? said;
  if (!Array.isArray(listed)) return asString(listed) || asString(asObject(listed).message);
  // A validation error comes as a list, and each entry repeats the part of the request that it is about.
  return JSON.stringify(listed.map((each) => (isObject(each) ? without(each, "input") : each)));
}

/** An error page gives up its title, and a stack trace its frames. */
export function plainText(text: string): string {
  if (/<(?:!doctype|html|head|body|title|h1)\b/i.test(text)) {
    return /<(?:title|h1)\b[^>]{0,200}>([^<]{1,200})</i.exec(text)?.[1] ?? "an HTML page";
  }
  return text.replace(/^[ \t]+(?:at .*|File ".*(?:\n {4}.*)?)$|^Traceback .*$/gm, "");
}
