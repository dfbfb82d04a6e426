import { costAt, type Price } from "@dragoman/core/internal";
import type { Profile, Usage } from "@dragoman/core/model";
import { isZero, type Target } from "./target";

/** In US dollars: by the user's price, else the provider's own figure, else by the listed price. */
export function costOf(
  usage: Usage,
  { profile, price }: { profile: Profile; price: Price | undefined },
): number | undefined {
  const { charge } = usage;
  if (charge && !profile.price && (charge.isInDollars || profile.cost_in_dollars)) return charge.amount;
  return price && costAt(price, usage);
}

/** A few words for the picker, such as `$2/$8 per M, more past 200k`. */
export function describePrice({ profile, price }: Target): string | undefined {
  if (!profile.price && profile.isPlan) return "plan";
  if (!price) return undefined;
  if (isZero(price)) return profile.price ? "$0" : "free";
  const dearer = (price.tiers ?? []).filter(({ input, output }) => input > price.input || output > price.output);
  const rise = Math.min(...dearer.map(({ above }) => above));
  const rates = describeRates(price);
  return rise < profile.context_window ? `${rates}, more past ${Math.round(rise / 1000)}k` : rates;
}

export function describeRates({ input, output }: Pick<Price, "input" | "output">): string {
  return `${dollars(input)}/${dollars(output)} per M`;
}

/** As price lists write it: `$2`, `$0.50` or `$0.075`. */
function dollars(rate: number): string {
  const digits = rate.toLocaleString("en-US", { maximumSignificantDigits: 4 });
  return /\.\d$/.test(digits) ? `$${digits}0` : `$${digits}`;
}
