import { pairCalls } from "../history/pair-calls";
import { readRejection } from "../history/rejected-call";
import { haveScriptsFailed, isFailedRead } from "../history/stored-results";
import { asString, type JsonObject } from "../json/values";
import { outputTokenLimit, type Profile } from "../model/profile";
import { EDIT } from "../tools/shapes/edit";
import type { Editing } from "../tools/shapes/shape";
import { WRITE } from "../tools/shapes/write";
import { readStoredCall } from "../tools/stored-call";
import { isPassthrough } from "../wires/is-passthrough";
import { isAtLeast, readCodexProgram } from "./codex-program";
import type { CodexRequest } from "./read-request";
import { readFolders } from "./turn-metadata";

/** The first version that was seen to keep a file's line ends, and the order of a reply's calls. */
const FAITHFUL = [0, 177];
/** Codex counts four bytes to a token. The rest is for a header and the line that names the next offset. */
const BYTES_PER_TOKEN = 3.6;

export function editsByReplacing(profile: Profile): boolean {
  return profile.edit_tools === "replace" && profile.tool_mode === "shell" && !isPassthrough(profile);
}

/** How one of a route's models edits. Codex's catalog entry, and so its tools and limits, are the whole route's. */
export function editingFor(
  profile: Profile,
  route: readonly Profile[],
  { input, headers }: CodexRequest,
): Editing | undefined {
  if (isPassthrough(profile) || !route.some(editsByReplacing)) return undefined;
  const { version, isOnWindows } = readCodexProgram(headers);
  // The scripts need a POSIX shell. Codex may also work in a folder on another machine.
  const isWindows = isOnWindows || /^(?:[a-z]:|\\\\)/i.test(readFolders(input).at(-1) ?? "");
  return {
    usesScripts: editsByReplacing(profile) && !isWindows && !haveScriptsFailed(input),
    keepsOrder: isAtLeast(version, FAITHFUL),
    hasRead: (file) => !profile.read_first || hasRead(input, file),
    facts: {
      keepsLineEnds: isAtLeast(version, FAITHFUL),
      outputBytes: Math.floor(BYTES_PER_TOKEN * outputTokenLimit(route)),
    },
  };
}

function hasRead(input: readonly JsonObject[], file: string): boolean {
  const outputs = pairCalls(input);
  return input.some((item) => mayHaveRead(item, file) && !isFailedRead(outputs.get(item) ?? {}));
}

/** Any call that names the file counts, unless it only changes it or was not run. */
function mayHaveRead(item: JsonObject, file: string): boolean {
  const given = asString(item.arguments ?? item.input);
  const stored = readStoredCall(item);
  const onlyChanges = item.name === "apply_patch" || [EDIT, WRITE].some(({ program }) => given.endsWith(program));
  if (onlyChanges || stored?.error || readRejection(item)) return false;
  const around = (stored?.arguments ?? given).split(JSON.stringify(file).slice(1, -1));
  // `data.txt` is not `a.txt`.
  return around.slice(1).some((after, at) => !/[\w.-]$/.test(around[at] ?? "") && !/^[\w.-]/.test(after));
}
