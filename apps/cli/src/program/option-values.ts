import { InvalidArgumentError } from "commander";

export function wholeNumberBetween(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

/** For an option that may be repeated. */
export function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** Takes one of these words, in any letter case. */
export function oneOf(choices: readonly string[]): (text: string) => string {
  return (text) => {
    const choice = text.trim().toLowerCase();
    if (choices.includes(choice)) return choice;
    throw new InvalidArgumentError(`Allowed choices are ${choices.join(", ")}.`);
  };
}

export function parseHost(text: string): string {
  // Node takes an empty host, as `--host "$UNSET"` gives, to mean every interface.
  if (text.trim() === "") throw new InvalidArgumentError("Give an address, such as 127.0.0.1.");
  return text;
}
