const MASK = "[hidden]";
const SHORTEST_SECRET = 6;
/** Providers echo keys whole, cut short, or with stars in the middle. */
const KEY_SHAPED = /\b(?:sk|gsk|xai|hf|nvapi|csk|fw)[-_][\w*.-]{12,}|\bAIza[\w-]{20,}|\beyJ[\w-]{10,}\.[\w.-]{20,}/g;

export function maskSecrets(text: string, secrets: readonly (string | undefined)[]): string {
  let masked = text;
  // One secret may be part of another, which would be left half shown.
  for (const secret of secrets.toSorted((one, other) => (other?.length ?? 0) - (one?.length ?? 0))) {
    // A placeholder such as "x" for a local server would shred the message.
    if (secret && secret.length >= SHORTEST_SECRET)
      masked = masked.replaceAll(secret, MASK).replaceAll(encodeURIComponent(secret), MASK);
  }
  return masked.replace(KEY_SHAPED, MASK);
}
