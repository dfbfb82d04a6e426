import { PRESETS } from "@dragoman/core/model";
import { isModelName, isProtocolName, isToolName } from "./vocabulary";

const WORD = /[\p{L}\p{N}\p{M}]+/gu;
/** What is between the separators of a qualified name, such as `mcp__server__tool` or `functions.exec_command`. */
const SEGMENT = /[\p{L}\p{N}\p{M}]+(?:[_-][\p{L}\p{N}\p{M}]+)*/gu;
/** Hosts tell the kind of an item from this. */
const ID_PREFIX = /^(?:call|toolu|srvtoolu|resp|msg|amsg|rs|fc|fco|ctc|ctco|tsc|tso|cmp|ws)_/;
const LONGEST_STAND_IN = 400;

/** Replaces names, ids and keys. A word always gets the same stand-in, of the same length, so that references hold. */
export class NameRedactor {
  private readonly standIns = new Map<string, string>();
  private readonly seen = new Map<string, string>();

  /** For what a user, a model or a tool's author may have chosen. */
  name(text: string): string {
    const redacted = this.seen.get(text) ?? this.replaceSegments(text);
    this.seen.set(text, redacted);
    return redacted;
  }

  /** For where a protocol puts its own names. */
  field(text: string): string {
    return isProtocolName(text) ? text : this.name(text);
  }

  /** For a provider, a model, or both. */
  model(text: string): string {
    const isPublic = (part: string): boolean => Object.hasOwn(PRESETS, part) || isModelName(part);
    return text.replace(/[^/]+/g, (part) => (isPublic(part) ? part : this.name(part)));
  }

  /** What a name became, if it was met before. */
  recall(text: string): string | undefined {
    return this.seen.get(text);
  }

  /** Makes a whole name map to a given one, as a tool's hashed alias must. */
  link(name: string, standIn: string): void {
    this.seen.set(name, standIn);
  }

  private replaceSegments(text: string): string {
    const isPhrase = /\w[\s,]+\w/.test(text) || /[^ -~]/.test(text.trim());
    const replaced = text.replace(SEGMENT, (segment) => {
      if (!isPhrase && isToolName(segment)) return segment;
      const prefix = ID_PREFIX.exec(segment)?.[0] ?? "";
      return prefix + segment.slice(prefix.length).replace(WORD, (word) => this.standIn(word));
    });
    return replaced.replace(/[^\w .:/#$<>|-]/g, "?");
  }

  private standIn(word: string): string {
    const length = Math.min(word.length, LONGEST_STAND_IN);
    const standIn = this.standIns.get(word) ?? `q${this.standIns.size.toString(36)}`.padEnd(length, "Z");
    this.standIns.set(word, standIn);
    return standIn;
  }
}
