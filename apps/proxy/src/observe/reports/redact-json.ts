import {
  asObject,
  ENVELOPE_PREFIX,
  hashImage,
  isObject,
  openDescriptions,
  parseJson,
  readStoredCall,
  sealDescriptions,
  without,
} from "@dragoman/core/internal";
import { carrierOf, markNewValue } from "./redact-edits";
import type { TextRedactor } from "./redact-text";
import { isProtocolName } from "./vocabulary";

/** Under these the protocol chooses the value. A string under a key that is not listed here is prose. */
const KEYWORDS =
  /^(?:type|object|role|status|phase|execution|effort|summary|detail|syntax|format|tool_choice|include|(?:finish|stop|block|done)?_?reason|code|param|loc|quotaId|wire|signs|field|form|tag|request_kind|thread_source)$/i;
const NAMES = /^(?:name|namespace|id|\w+_id|signedId|required|\$ref)$/i;
const CODE = /^(?:arguments|partial_json|input)$/;
/** Under these, keys and numbers are the user's too. */
const DATA = /^(?:args|arguments|default|const|enum|examples?|extra_fields|optional_fields)$/;
/** In these parts of a schema, a key is a name that the tool chose, and says nothing about its value. */
const NAMED_SCHEMAS = /^(?:properties|patternProperties|\$defs|definitions)$/;
const ERRORS = /^(?:error|base_resp|detail|stop_details|finishMessage)$/;
const COUNTS = /index$|tokens(?:count)?$|tokencount$|eval_count$|^num_ctx$|^(?:from|length|version|loc)$/i;
const LARGEST_COUNT = 1e7;
const ERROR_CODES = /(?:code|status)$/i;
const LARGEST_ERROR_CODE = 20_000;
const WAITS = /retry|reset/i;
/** Seconds, a Unix time, a duration or a date. */
const TIME =
  /^(?:(?:\d{1,7}|1[7-9]\d{8}|1[7-9]\d{11})(?:\.\d{1,9})?|(?:\d{1,6}(?:\.\d{1,9})?(?:ms|[smhd])){1,4}|\d{4}-\d\d-\d\dT[\d:.+Z-]{5,24}|\w{3}, \d\d \w{3} \d{4} [\d:]{8} GMT)$/;
/** Either may hold an envelope. */
const SEALED = /^(?:encrypted_content|retold)$/;
const MEDIA_TYPE = /^image\/(?:png|jpeg|gif|webp)$/;
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGMQSDgAAAG0ATF+Pb0rAAAAAElFTkSuQmCC";
const PIXEL_URL = `data:image/png;base64,${PIXEL}`;

export type Context = "request" | "reply" | "error" | "data";

/** The same structure, with every key, string and number replaced unless it is known to be harmless. */
export function redactJson(value: unknown, texts: TextRedactor, context: Context, key = ""): unknown {
  if (Array.isArray(value)) {
    // A list of numbers is no count. Under `tokens` it spells a text.
    const isData = (each: unknown): boolean => typeof each === "number" && key !== "loc";
    return value.map((each) => redactJson(each, texts, isData(each) ? "data" : context, key));
  }
  if (typeof value === "number") return isHarmless(value, context, key) ? value : 1;
  if (typeof value === "string") return redactString(value, texts, context, key);
  if (!isObject(value)) return value;
  const stored = context === "request" && key === "input" ? readStoredCall(value) : undefined;
  if (stored) {
    const call = { name: texts.names.name(stored.name), arguments: texts.code(stored.arguments) };
    const rest = asObject(redactJson(without(value, "input", "arguments"), texts, context, key));
    return { ...rest, ...carrierOf(call, value) };
  }
  const hasChosenKeys = context === "data" || NAMED_SCHEMAS.test(key);
  const entries = Object.entries(value).map(([name, each]) => {
    if (hasChosenKeys) return [texts.names.name(name), markNewValue(redactJson(each, texts, context), name, value)];
    return [texts.names.field(name), redactJson(each, texts, contextUnder(name, each, context), name)];
  });
  return Object.fromEntries(entries);
}

export function isTime(text: string): boolean {
  return TIME.test(text);
}

function isHarmless(value: number, context: Context, key: string): boolean {
  if (context === "data" || !isProtocolName(key) || value < 0) return false;
  if (context === "error" && WAITS.test(key)) return isTime(String(value));
  if (context !== "request" && ERROR_CODES.test(key)) return value <= LARGEST_ERROR_CODE;
  return COUNTS.test(key) && value < LARGEST_COUNT;
}

function contextUnder(field: string, value: unknown, outer: Context): Context {
  if (DATA.test(field) || (field === "input" && isObject(value))) return "data";
  // Nothing is known of what an unknown field holds. In an error it may be the message.
  if (outer !== "error" && typeof value === "object" && !isProtocolName(field)) return "data";
  if (outer === "request" && field === "metadata") return "data";
  return outer === "reply" && ERRORS.test(field) ? "error" : outer;
}

function redactString(text: string, texts: TextRedactor, context: Context, key: string): string {
  const { names } = texts;
  if (context === "data" || CODE.test(key)) return texts.code(text);
  if (MEDIA_TYPE.test(text) || (context === "error" && WAITS.test(key) && isTime(text))) return text;
  if (KEYWORDS.test(key) && !/\s/.test(text)) {
    return context === "request" || isProtocolName(text) ? names.field(text) : texts.error(text);
  }
  if (NAMES.test(key) && !/\s/.test(text)) return names.name(text);
  if (/^(?:model|provider)$/.test(key)) return names.model(text);
  if (context === "error") return texts.error(text);
  if (key === "image_url") return text.startsWith("data:") ? PIXEL_URL : "https://example.invalid/image";
  const descriptions = key === "encrypted_content" && openDescriptions(text);
  if (descriptions) {
    // A hash could confirm a guess at an image, and every attached image is now the same pixel.
    const hash = hashImage(PIXEL_URL);
    return sealDescriptions(descriptions.map((each) => ({ ...each, hash, text: texts.prose(each.text) })));
  }
  if (SEALED.test(key) && text.startsWith(ENVELOPE_PREFIX)) {
    return (
      ENVELOPE_PREFIX +
      JSON.stringify(redactJson(parseJson(text.slice(ENVELOPE_PREFIX.length)) ?? {}, texts, "request"))
    );
  }
  if (key === "encrypted_content" && /^[\w+/=-]{20,}$/.test(text))
    return `${text.startsWith("gAAAA") ? "gAAAA" : ""}${"Z".repeat(40)}`;
  return context === "reply" ? texts.answer(text) : texts.prose(text);
}
