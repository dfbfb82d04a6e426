const MI = 2 ** 20;

/** What Dragoman refuses to hold. `docs/reference/errors.md` states each one. */
export const LIMITS = {
  requestBytes: 128 * MI,
  eventCharacters: 32 * MI,
  callCharacters: 16 * MI,
  replyCharacters: 32 * MI,
  callsPerReply: 1024,
  jsonDepth: 256,
  jsonValues: 2_000_000,
  schemaDepth: 64,
  /** How many characters inlining `$ref` may add to one tool's schema. What does not fit is left open. */
  referenceExpansion: 20_000,
} as const;
