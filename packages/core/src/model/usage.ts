export interface Usage {
  /** Includes cached tokens and cache writes. */
  inputTokens: number;
  cachedTokens: number;
  cacheWriteTokens: number;
  /** Those of the cache writes that last an hour, if that is known. */
  hourWriteTokens?: number;
  /** Includes reasoning. */
  outputTokens: number;
  reasoningTokens: number;
  /** The provider did not count all of it, as for a reply that was cut or cancelled. */
  isEstimated?: true;
  /** What the provider says that it cost. Some count in credits or another currency. */
  charge?: { amount: number; isInDollars: boolean };
}

export const NO_USAGE: Usage = {
  inputTokens: 0,
  cachedTokens: 0,
  cacheWriteTokens: 0,
  outputTokens: 0,
  reasoningTokens: 0,
};
