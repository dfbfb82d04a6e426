const BEGIN = /^\*\*\* Begin Patch(?: \*\*\*)?[ \t]*$/gm;
const END = /^\*\*\* End Patch(?: \*\*\*)?[ \t]*$/gm;
const NUMBERED_HUNK = /^@@ -\d+(?:,\d+)? \+\d+(?:,\d+)? @@/gm;
const FILE_HEADER = /^\*\*\* (?:Add|Update|Delete) File: (.*)$/gm;

/** Lines before a patch that do nothing but hand it to `apply_patch`. A here-document's marker is captured. */
const OPENING_LINES = [
  /^(?:`{3,}|~{3,}) ?[\w-]*$/,
  /^(?:apply_?patch|<patch>)$/,
  /^(?:apply_?patch\s*)?<<\s*["']?(\w+)["']?$/,
  /^(?:apply_?patch\s+)?@'$/,
  /^cat\s*<<\s*["']?(\w+)["']?\s*\|\s*apply_?patch$/,
];
const CLOSING_LINE = /^(?:`{3,}|~{3,}|<\/patch>|'@(?:\s*\|\s*apply_?patch)?)$/;

export interface FoundPatch {
  /** With its first and last lines as Codex wants them. */
  patch: string;
  /** The lines around it that are not blank. */
  before: string[];
  after: string[];
}

/** The one whole patch in `text`. */
export function findPatch(text: string): FoundPatch | undefined {
  const source = text.trimStart();
  const [begin, ...moreBegins] = source.matchAll(BEGIN);
  const [end, ...moreEnds] = source.matchAll(END);
  if (!begin || !end || moreBegins.length + moreEnds.length > 0 || end.index < begin.index) return undefined;
  const patch = `*** Begin Patch${source.slice(begin.index + begin[0].length, end.index)}*** End Patch`;
  return {
    patch: patch === text.trimEnd() ? text : patch,
    before: linesOf(source.slice(0, begin.index)),
    after: linesOf(source.slice(end.index + end[0].length)),
  };
}

/** The patch, if `text` is nothing else. A command or script that only contains a patch is not one. */
export function asBarePatch(text: string): string | undefined {
  if (!/^\s*\*\*\* Begin Patch/.test(text)) return undefined;
  const found = findPatch(text);
  return found?.before.length === 0 && found.after.length === 0 ? found.patch : undefined;
}

/** Whether all that stands around the patch is a fence, a here-document or a here-string. Any other word may be a command. */
export function isOnlyWrapped({ before, after }: FoundPatch): boolean {
  const markers = new Set<string | undefined>();
  for (const line of before) {
    const pattern = OPENING_LINES.find((each) => each.test(line));
    if (!pattern) return false;
    markers.add(pattern.exec(line)?.[1]);
  }
  return after.every((line) => markers.has(line) || CLOSING_LINE.test(line));
}

/**
 * Codex would look for a hunk's line numbers as text, so they go. Nothing is returned if a hunk has no other way to find
 * its place: Codex would add its lines at the end of the file.
 */
export function withoutLineNumbers(patch: string): string | undefined {
  const [, ...hunks] = patch.split(NUMBERED_HUNK);
  for (const hunk of hunks) {
    const [lines = ""] = hunk.split(/\n(?:@@|\*\*\* )/, 1);
    if (!/\n[ -]/.test(lines)) return undefined;
  }
  return patch.replace(NUMBERED_HUNK, "@@");
}

export function filesOf(patch: string): string[] {
  return [...patch.matchAll(FILE_HEADER)].map(([, path = ""]) => path.trim());
}

/** Codex applies this form itself, even when it declares no patch tool. */
export function patchCommand(patch: string): string {
  let marker = "EOF";
  for (let count = 1; patch.includes(`\n${marker}`); count++) marker = `PATCH_${count}`;
  return `apply_patch <<'${marker}'\n${patch.trimEnd()}\n${marker}`;
}

function linesOf(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "");
}
