import type { Price } from "@dragoman/core/internal";
import * as z from "zod/mini";

const rate = z.number().check(z.gte(0));
const rates = {
  input: rate,
  output: rate,
  cache_read: z.optional(rate),
  cache_write: z.optional(rate),
  reasoning: z.optional(rate),
};

/** A key that it does not know is reported with those that it does. */
export function strictTable<Shape extends z.core.$ZodShape>(shape: Shape): z.ZodMiniObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) => (issue.code === "unrecognized_keys" ? Object.keys(shape).join(" ") : undefined),
  });
}

const tier = z.pipe(
  strictTable({ above: z.int().check(z.gte(1)), ...rates }),
  z.transform(({ cache_read, cache_write, ...rest }) => ({ ...rest, cacheRead: cache_read, cacheWrite: cache_write })),
);

export const priceSchema: z.ZodMiniType<Price> = z.pipe(
  strictTable({ ...rates, tiers: z.optional(z.array(tier)) }),
  z.transform(({ cache_read, cache_write, ...rest }) => ({ ...rest, cacheRead: cache_read, cacheWrite: cache_write })),
);
