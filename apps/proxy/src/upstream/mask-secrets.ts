const MASK = "[hidden]";
const SHORTEST_SECRET = 6;
/** Providers echo keys whole, cut short, or with stars in the middle. */
const KEY_SHAPED = /\b(?:sk|gsk|xai|hf|nvapi|csk|fw)[-_][\w*.-]{12,}|\bAIza[\w-]{20,}|\beyJ[\w-]{10,}\.[\w.-]{20,}/g;

/**
 * The secrets to mask, each as it is and as JSON spells it. The longest come first, because one may hold another.
 * A placeholder such as "x" for a local server would shred the message.
 */
export function maskable(secrets: Iterable<string | undefined>, shortest = SHORTEST_SECRET): string[] {
  const spellings = [...secrets].flatMap((secret) =>
    secret && secret.length >= shortest ? [secret, JSON.stringify(secret).slice(1, -1)] : [],
  );
  return [...new Set(spellings)].sort((one, other) => other.length - one.length);
}

export function maskSecrets(text: string, secrets: readonly (string | undefined)[]): string {
  let masked = text;
  for (const secret of maskable(secrets)) {
    masked = masked.replaceAll(secret, MASK).replaceAll(encodeURIComponent(secret), MASK);
  }
  return masked.replace(KEY_SHAPED, MASK);
}
