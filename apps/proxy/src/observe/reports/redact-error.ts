import { resolveProfile } from "@dragoman/core";
import {
  BODY_FIELDS,
  capHintsIn,
  classifyError,
  isAboutStaleState,
  lessonsFrom,
  meaningOf,
} from "@dragoman/core/internal";
import type { NameRedactor } from "./redact-names";
import { isProtocolName } from "./vocabulary";

const GAP = "…";
const LONGEST_READ = 4000;
/** Some codes and wordings mean something under one status only. */
const STATUSES = [0, 400, 401, 403, 429, 500];
/** A request that every known cure applies to. */
const SENT = { outputCap: 2 ** 18, effort: "high", images: 1000, smallerSide: 1, inputTokens: 0, hasSearch: false };
const PROFILE = resolveProfile("any", "any");

const LISTS = ["tools", ...BODY_FIELDS.history, ...BODY_FIELDS.functions].join("|");
/** A place in the request, such as `messages[3]`, or a word that may be an id or a tool's name. */
const POINTER = new RegExp(String.raw`(\b(?:${LISTS})(?:\[\d{1,4}\]|\.\d{1,4}\b))|[\w-]*[_\d][\w-]*`, "g");

/** Replaces what providers say of a failure. No list of words is involved, so no sentence is safe by being common. */
export class ErrorRedactor {
  /** A provider says the same to each attempt. */
  private readonly done = new Map<string, string>();

  constructor(
    private readonly names: NameRedactor,
    private readonly now: number,
  ) {}

  /** Keeps only the characters that Dragoman's reading depends on, and what points into the request. */
  redact(given: string): string {
    const text = given.slice(0, LONGEST_READ);
    const redacted = this.done.get(text) ?? this.reduce(text);
    this.done.set(text, redacted);
    return redacted;
  }

  private reduce(text: string): string {
    const isCode = /^\S{1,100}$/.test(text);
    const reading = this.read(text, isCode);
    const readsTheSame = (pieces: readonly string[]): boolean => this.read(join(pieces), isCode) === reading;
    const essential = disguiseRest(dropNeedless(text.split(""), readsTheSame), readsTheSame);
    const pointed = [...essential];
    for (const { 0: found, 1: place, index } of text.matchAll(POINTER)) {
      const pointer = place ?? this.names.recall(found);
      if (pointer) pointed.fill("", index, index + found.length)[index] = pointer;
    }
    return join(readsTheSame(pointed) ? pointed : essential);
  }

  /** All that Dragoman makes of a text: as a message, a code, a time to wait, a stop reason and a hint at a cure. */
  private read(said: string, isCode: boolean): string {
    const { now } = this;
    const payloads = isCode ? [{ message: said }, { code: said }] : [{ message: said }];
    const failures = STATUSES.flatMap((status) =>
      payloads.map((payload) => classifyError(payload, status ? { status, now } : { now })),
    );
    const fields = [...new Set(said.match(/\w+/g))].filter(isProtocolName);
    return JSON.stringify([
      failures.map(({ code, facts }) => [code, facts.retryAfterMs]),
      isCode && meaningOf(said),
      lessonsFrom({ ...SENT, said, fields }, PROFILE),
      capHintsIn(said),
      isAboutStaleState(said),
    ]);
  }
}

type Check = (pieces: readonly string[]) => boolean;

function join(pieces: readonly string[]): string {
  return pieces.join("").replace(/…+/g, GAP);
}

/** Tries to do without the whole, then without each half, and so on down to single characters. */
function dropNeedless(characters: string[], isEnough: Check): string[] {
  let kept = characters;
  const drop = (from: number, to: number): void => {
    if (kept.slice(from, to).every((each) => each === GAP)) return;
    const fewer = [...kept].fill(GAP, from, to);
    if (isEnough(fewer)) kept = fewer;
    else if (to - from > 1) {
      const middle = Math.floor((from + to) / 2);
      drop(from, middle);
      drop(middle, to);
    }
  };
  drop(0, characters.length);
  // A character may have been needed only because of one that went later.
  return join(kept) === join(characters) ? kept : dropNeedless(kept, isEnough);
}

/** Where a wording needs some letter or digit, any will do. */
function disguiseRest(characters: string[], isEnough: Check): string[] {
  let kept = characters;
  for (const [at, character] of characters.entries()) {
    if (!/[\p{L}\p{N}]/u.test(character)) continue;
    const disguised = kept.with(at, /\d/.test(character) ? "1" : "x");
    if (isEnough(disguised)) kept = disguised;
  }
  return kept;
}
