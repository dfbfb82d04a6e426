import { distance } from "fastest-levenshtein";

/** The name that was probably meant. Nothing if none is near. */
export function nearestName(typed: string, names: readonly string[]): string | undefined {
  const plain = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, "");
  const wanted = plain(typed);
  const scored = names.map((name) => {
    const edits = distance(wanted, plain(name));
    // Two letters that changed places count as two edits, and are one slip.
    const isSwap = edits === 2 && [...wanted].sort().join("") === [...plain(name)].sort().join("");
    return { name, slips: isSwap ? 1 : edits };
  });
  const [best] = scored.sort((a, b) => a.slips - b.slips);
  return best && best.slips <= Math.min(3, Math.floor(wanted.length / 4)) ? best.name : undefined;
}

/** A sentence to append to an error, with a space before it. Empty if no name is near. */
export function didYouMean(typed: string, names: readonly string[]): string {
  const nearest = nearestName(typed, names);
  return nearest === undefined ? "" : ` Did you mean "${nearest}"?`;
}

/** A name in the letter case that a list gives it. */
export function asListed(name: string, listed: readonly string[]): string | undefined {
  return listed.includes(name) ? name : listed.find((each) => each.toLowerCase() === name.toLowerCase());
}
