import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { parseJson } from "@dragoman/core/internal";
import { WIRE_NAMES } from "@dragoman/core/model";
import * as z from "zod/mini";
import { dragomanPaths, type Environment } from "./paths";
import { readText } from "./read-files";
import { replaceFile } from "./replace-file";
import { SetupError } from "./setup-error";

const VERSION = 1;

/** In a URL, `${NAME}` stands for a variable. */
const route = { url: z.string(), wire: z.enum(WIRE_NAMES) };
const accessSchema = z.object({
  ...route,
  keyVariables: z.array(z.string().check(z.regex(/^\w+$/))),
  /** The models that are on another wire or at another URL. */
  routes: z.array(z.object({ ...route, models: z.array(z.string()) })),
});
const pinSchema = z.object({
  access: accessSchema,
  /** What the URLs' variables last held, for a proxy that does not see them. */
  values: z.record(z.string(), z.string()),
  /** What models.dev says now, if that needs the user's consent. */
  offered: z.optional(accessSchema),
});

/** How a provider is reached, and with which key. */
export type Access = z.output<typeof accessSchema>;
/** What was taken from models.dev at a provider's first use. Anyone can edit models.dev, so this is what counts. */
export type Pin = z.output<typeof pinSchema>;

/** A file for each provider, so that two processes never undo each other's work. */
export function pinPath(env: Environment, id: string): string {
  return join(dragomanPaths(env).pins, `${id}.json`);
}

export function readPin(env: Environment, id: string): Pin | undefined {
  const path = pinPath(env, id);
  const text = readText(path);
  if (text === undefined) return undefined;
  const file = parseJson(text);
  if (z.object({ version: z.number().check(z.gt(VERSION)) }).safeParse(file).success) {
    throw new SetupError(`${path} was written by a newer Dragoman. Upgrade to use it.`);
  }
  const { data } = z.object({ version: z.literal(VERSION), pin: pinSchema }).safeParse(file);
  if (!data) throw new SetupError(`${path} is damaged. Mend it, or delete it to take ${id} from models.dev again.`);
  return data.pin;
}

export async function storePin(env: Environment, id: string, pin: Pin): Promise<void> {
  await mkdir(dragomanPaths(env).pins, { recursive: true, mode: 0o700 });
  replaceFile(pinPath(env, id), `${JSON.stringify({ version: VERSION, pin }, null, 2)}\n`, { mode: 0o600 });
}

export function deletePin(env: Environment, id: string): Promise<void> {
  return rm(pinPath(env, id), { force: true });
}
