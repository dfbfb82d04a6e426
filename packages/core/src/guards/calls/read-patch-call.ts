import { stringifyExact } from "../../json/exact";
import { asString, type JsonObject, without } from "../../json/values";
import { type Problem, problem } from "../../tools/problem";
import { plainKey } from "../../tools/property-names";
import { disagreeingKeys, findNeededKey, isHarmless, isSame, mergeKeys } from "./call-keys";
import type { Intent, Reading } from "./intent";
import { addsWithoutContext, mendPatch } from "./mend-patch";
import { readObject } from "./parse-arguments";
import { filesOf, findPatch, isOnlyWrapped, withoutLineNumbers } from "./patch";
import { readWordList, scriptFor } from "./word-list";

const FILE_KEY = /^(?:path|file(?:path|name)?)$/;
const NO_PATCH = problem("the call does not hold exactly one whole patch.");
const MORE_THAN_A_PATCH = problem("there are other words around the patch, and they would be lost.");

export function isPatchProgram(word: unknown): boolean {
  return word === "apply_patch" || word === "applypatch";
}

/** Finds the patch under any key, inside any wrapper. The keys beside it, at every depth, become options. */
export function readPatchCall(given: JsonObject, reading: Reading): Intent | Problem {
  const holders = Object.keys(given).filter((key) => !isHarmless(key, given[key]) && mentionsPatch(given[key]));
  const [key = "input"] = holders;
  const value = given[key];
  if (holders.some((other) => !isSame(given[other], value))) return disagreeingKeys(holders);
  const programKeys = ["cmd", "command"].filter((each) => isPatchProgram(given[each]));
  const options = without(given, key, ...holders, ...programKeys);

  const inner = readObject(value);
  if (inner) {
    const merged = mergeKeys(options, inner);
    return merged ? readPatchCall(merged, reading) : disagreeingKeys();
  }
  const words = readWordList(value);
  const text = words ? patchWordOf(words) : asString(value);
  if (text === undefined) return MORE_THAN_A_PATCH;

  const found = findPatch(text);
  if (found) return isOnlyWrapped(found) ? patchIntent(found.patch, options, reading) : MORE_THAN_A_PATCH;
  // Codex's own complaint about a faulty patch is the most useful one.
  const isAsDeclared = reading.name === "apply_patch" && key === reading.declaredKey && typeof value === "string";
  if (isAsDeclared && findNeededKey(options) === undefined) return { type: "patch", patch: value, options };
  return NO_PATCH;
}

export function patchIntent(written: string, given: JsonObject, { repairs }: Reading): Intent | Problem {
  const patch = withoutLineNumbers(mendPatch(written));
  if (patch === undefined) return problem("a patch cannot place lines by number, so give each hunk lines of context.");
  if (addsWithoutContext(patch)) {
    return problem(
      "a hunk of only + lines goes to the end of the file, whatever follows @@. Put an unchanged line before them, or a bare @@ to append.",
    );
  }
  const fileKeys = Object.keys(given).filter(
    (key) => FILE_KEY.test(plainKey(key)) && filesOf(patch).includes(asString(given[key])),
  );
  for (const key of fileKeys) repairs.push(`dropped "${key}", which the patch repeats`);
  return { type: "patch", patch, options: without(given, ...fileKeys) };
}

function mentionsPatch(value: unknown): boolean {
  const text = typeof value === "string" ? value : stringifyExact(value);
  return text.includes("*** Begin Patch");
}

/** The word that holds the patch, if the others only say to apply it. */
function patchWordOf(words: readonly string[]): string | undefined {
  if (words.length === 1) return words[0];
  if (words.length === 2 && isPatchProgram(words[0])) return words[1];
  return scriptFor("", words) ?? scriptFor("powershell", words) ?? scriptFor("cmd", words);
}
