import {
  asString,
  BODY_FIELDS,
  flattenTools,
  isObject,
  type JsonObject,
  oneLine,
  readStoredCall,
  toolNameOf,
} from "@dragoman/core/internal";

/** One field of a request, or one entry of a list in it. */
export interface Piece {
  /** Such as `messages[3]`. */
  path: string;
  summary: string;
  json: string;
}

const LISTS = ["tools", ...BODY_FIELDS.history];
const LONGEST_TEXT = 20_000;
/** For a string with no space in it, such as an image or a signature. */
const LONGEST_BLOB = 2000;
const LONGEST_SUMMARY = 90;

/** A request's fields, with its tools and history entry by entry. */
export function entriesOf(body: JsonObject): [path: string, value: unknown][] {
  return Object.entries(body).flatMap(([key, value]): [string, unknown][] => {
    if (!LISTS.includes(key) || !Array.isArray(value)) return [[key, value]];
    const list: readonly unknown[] = key === "tools" ? flattenTools(value) : value;
    return list.map((each, at) => [`${key}[${at}]`, each]);
  });
}

export function piecesOf(body: JsonObject): Piece[] {
  return entriesOf(body).map(([path, value]) => ({
    path,
    summary: oneLine(summarise(value), LONGEST_SUMMARY),
    json: JSON.stringify(value, (_key, each: unknown) => (typeof each === "string" ? shorten(each) : each), 2),
  }));
}

function shorten(text: string): string {
  const longest = /\s/.test(text.slice(0, LONGEST_BLOB)) ? LONGEST_TEXT : LONGEST_BLOB;
  return text.length > longest ? `${text.slice(0, longest)}… (${text.length} characters)` : text;
}

function summarise(value: unknown): string {
  if (typeof value === "string") return value;
  if (!isObject(value)) return JSON.stringify(value);
  const stored = readStoredCall(value);
  if (stored) return `${asString(value.type)} ${stored.name} ${stored.arguments}`;
  const label = [asString(value.role ?? value.type), toolNameOf(value)].filter(Boolean).join(" ");
  const text = firstText(value);
  if (text) return `${label} ${text}`;
  return label || JSON.stringify(value);
}

function firstText(value: unknown): string | undefined {
  if (typeof value === "string") return value || undefined;
  if (Array.isArray(value)) return value.map(firstText).find(Boolean);
  if (!isObject(value)) return undefined;
  return firstText(BODY_FIELDS.text.map((field) => value[field]));
}
