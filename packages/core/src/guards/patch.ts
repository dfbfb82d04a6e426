const BEGIN = /^\*\*\* Begin Patch(?: \*\*\*)?[ \t]*$/gm;
const END = /^\*\*\* End Patch(?: \*\*\*)?[ \t]*$/gm;
const NUMBERED_HUNK = /^@@ -\d+(?:,\d+)? \+\d+(?:,\d+)? @@/gm;

/** The one whole patch in `text`, with its first line, last line and hunk headers as Codex wants them. */
export function findPatch(text: string): string | undefined {
  const source = text.trimStart();
  const [begin, ...moreBegins] = source.matchAll(BEGIN);
  const [end, ...moreEnds] = source.matchAll(END);
  if (!begin || !end || moreBegins.length + moreEnds.length > 0 || end.index < begin.index) return undefined;
  // A section, a hunk or a change of folder outside the markers would be lost.
  const outside = `${source.slice(0, begin.index)}\n${source.slice(end.index + end[0].length)}`;
  if (/^(?:\*\*\* (?:Add|Update|Delete) File: |@@)|^cd\s/m.test(outside)) return undefined;
  const body = source.slice(begin.index + begin[0].length, end.index).replace(NUMBERED_HUNK, "@@");
  const patch = `*** Begin Patch${body}*** End Patch`;
  return patch === text.trimEnd() ? text : patch;
}

/** The patch, if `text` is nothing else. A command or script that only contains a patch is not one. */
export function asBarePatch(text: string): string | undefined {
  const isBare = /^\s*\*\*\* Begin Patch/.test(text) && /^\*\*\* End Patch/.test(lastLine(text));
  return isBare ? findPatch(text) : undefined;
}

/** Codex applies this form itself, even when it declares no patch tool. */
export function patchCommand(patch: string): string {
  let marker = "EOF";
  for (let count = 1; patch.includes(`\n${marker}`); count++) marker = `PATCH_${count}`;
  return `apply_patch <<'${marker}'\n${patch.trimEnd()}\n${marker}`;
}

function lastLine(text: string): string {
  const trimmed = text.trimEnd();
  return trimmed.slice(trimmed.lastIndexOf("\n") + 1);
}
