const MI = 2 ** 20;

/** What Dragoman refuses to hold. The table in `docs/reference/errors.md` is generated from the comments below. */
export const LIMITS = {
  /** Bytes in a request's body, after decompression */
  requestBytes: 128 * MI,
  /** Characters in one event from a provider, or in a reply that is one JSON document */
  eventCharacters: 32 * MI,
  /** Characters in one tool call's arguments */
  callCharacters: 16 * MI,
  /** Characters in one reply's text, or in all of its tool calls */
  replyCharacters: 32 * MI,
  /** Tool calls in one reply */
  callsPerReply: 1024,
  /** Levels of nesting in any JSON */
  jsonDepth: 256,
  /** Values in one JSON document */
  jsonValues: 2_000_000,
  /** Levels of nesting in a tool's schema */
  schemaDepth: 64,
  /** Characters that inlining `$ref` may add to one tool's schema */
  referenceExpansion: 20_000,
} as const;
