import type { Profile } from "../model/profile";
import { WIRES } from ".";

/** Code and other languages take more tokens than the estimate gives them. */
const ESTIMATE_MARGIN = 1.4;
export const SMALLEST_FITTED_CAP = 4096;
/** Hosts count the whole cap against the window and against their tokens per minute, however short the reply is. */
const LARGEST_UNASKED_CAP = 131_072;

/** The cap to send, if any. Many hosts refuse a request whose prompt and cap together pass the context window. */
export function fitOutputCap(asked: number, profile: Profile, promptTokens: number): number | undefined {
  const { usualOutputCap } = WIRES[profile.wire];
  if (!asked && !usualOutputCap && profile.max_tokens_field === "none") return undefined;
  const limits = [asked, profile.max_output_tokens].filter((limit) => limit > 0);
  const cap = limits.length > 0 ? Math.min(...limits) : usualOutputCap;
  if (cap === undefined) return undefined;
  const room = profile.context_window - Math.ceil(promptTokens * ESTIMATE_MARGIN);
  return Math.min(cap, asked || unaskedCap(profile), Math.max(SMALLEST_FITTED_CAP, room));
}

function unaskedCap({ usual_output_tokens, context_window }: Profile): number {
  const halfWindow = Math.max(SMALLEST_FITTED_CAP, Math.floor(context_window / 2));
  return usual_output_tokens || Math.min(LARGEST_UNASKED_CAP, halfWindow);
}
