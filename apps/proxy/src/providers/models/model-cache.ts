import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { ModelFacts } from "@dragoman/core/internal";
import { parseJson } from "@dragoman/core/internal";
import { EFFORTS, WIRE_NAMES } from "@dragoman/core/model";
import * as z from "zod/mini";
import { saveCache } from "../../home/replace-file";
import type { Provider } from "../provider";

/** What is known of one provider's models. A part that could not be fetched keeps its last value. */
export interface ModelList {
  checkedAt: number;
  /** From the provider itself. */
  listed?: ModelFacts[] | undefined;
  /** From models.dev. */
  described?: ModelFacts[] | undefined;
  describedAt?: number | undefined;
  /** Under `discover = false`: the cached lists, of which only the prices count. */
  pricesOnly?: (ModelFacts[] | undefined)[];
  /** Why the provider's list could not be fetched last time. */
  error?: string | undefined;
  /** What kept a local server that may well be there from listing its models. It is not read back. */
  obstacle?: "slow" | "loading" | "key" | undefined;
}

/** A file of another version or shape is fetched again. */
const VERSION = 1;

const amount = z.optional(z.number());
const flag = z.optional(z.boolean());
const rates = { input: z.number(), output: z.number(), cacheRead: amount, cacheWrite: amount, reasoning: amount };
const factsSchema = z.object({
  id: z.string(),
  aliases: z.optional(z.array(z.string())),
  takesAnyName: flag,
  baseUrl: z.optional(z.string()),
  settings: z.looseObject({
    wire: z.optional(z.enum(WIRE_NAMES)),
    context_window: amount,
    max_output_tokens: amount,
    images: flag,
    efforts: z.optional(z.array(z.enum(EFFORTS))),
    maker_effort: z.optional(z.enum(EFFORTS)),
  }),
  isUsable: flag,
  releasedAt: amount,
  price: z.optional(z.object({ ...rates, tiers: z.optional(z.array(z.object({ ...rates, above: z.number() }))) })),
  isUnloaded: flag,
  largestContext: amount,
});
const fileSchema = z.object({
  version: z.literal(VERSION),
  list: z.object({
    listed: z.optional(z.array(factsSchema)),
    error: z.optional(z.string()),
    described: z.optional(z.array(factsSchema)),
    describedAt: amount,
    checkedAt: z.number(),
  }),
});

function pathOf(folder: string, { id, baseUrl, wire }: Provider): string {
  const digest = createHash("sha256").update(`${wire} ${baseUrl}`).digest("hex");
  return join(folder, `models-${id}-${digest.slice(0, 8)}.json`);
}

export async function readModelList(folder: string, provider: Provider): Promise<ModelList | undefined> {
  const text = await readFile(pathOf(folder, provider), "utf8").catch(() => "");
  return fileSchema.safeParse(parseJson(text)).data?.list;
}

/** A home that cannot be written to only costs the next start some time. */
export async function saveModelList(folder: string, provider: Provider, list: ModelList): Promise<void> {
  saveCache(pathOf(folder, provider), JSON.stringify({ version: VERSION, list }));
}
