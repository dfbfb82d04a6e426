import { shortHash } from "./aliases";

// No character of a mask needs escaping, so it reads the same in JSON, a script and a shell.
const PREFIX = "dragoman-hidden-key-";
const MASK = new RegExp(`${PREFIX}[0-9a-z]{3}`);

/** The text of a JSON request with a mask in place of each key. A key always gets the same one, so caches hold. */
export function hideKeys(json: string, keys: readonly string[]): string {
  let hidden = json;
  // One key may hold another.
  for (const key of keys.toSorted((one, other) => other.length - one.length)) {
    // A file that was printed, a call's arguments and a URL each spell it in their own way.
    const spellings = new Set([inJson(inJson(key)), inJson(key), encodeURIComponent(key.toWellFormed())]);
    for (const spelling of spellings) hidden = hidden.replaceAll(spelling, PREFIX + shortHash(key).slice(-3));
  }
  return hidden;
}

/** What to tell a model whose call holds a mask. The call could write it over the real key. */
export function objectToHiddenKey(call: string): string | undefined {
  const [mask] = MASK.exec(call) ?? [];
  return (
    mask &&
    `Not run: ${mask} stands for a secret that is hidden from you, and is not what the file holds. Leave that line alone: change other lines without quoting it, and let commands read the secret from its file.`
  );
}

function inJson(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}
