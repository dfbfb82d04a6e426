const MI = 2 ** 20;

/** What Dragoman refuses to hold. `docs/errors.md` states each one. */
export const LIMITS = {
  requestBytes: 128 * MI,
  eventCharacters: 32 * MI,
  callCharacters: 16 * MI,
  replyCharacters: 32 * MI,
  callsPerReply: 1024,
  jsonDepth: 256,
  jsonValues: 2_000_000,
  schemaDepth: 64,
  /** How many schemas inlining `$ref` may add to one request. */
  referenceExpansion: 100_000,
} as const;
