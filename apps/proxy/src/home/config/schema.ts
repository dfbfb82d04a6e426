import { EFFORTS, QUIRKS, type QuirkSpec, type Quirks, WIRE_NAMES } from "@dragoman/core/model";
import * as z from "zod/mini";
import { priceSchema, strictTable } from "./price-schema";
import { readStoreUrl, STORE_URL_FORM } from "./store-url";

export const SEARCH_ENGINES = ["searxng", "brave", "tavily", "exa"] as const;

const name = z.string().check(z.trim(), z.minLength(1));
const count = z.int().check(z.gte(0));
const dollars = z.number().check(z.gte(0));

/** People paste a URL, or add a port. */
const host = name.check(
  z.toLowerCase(),
  z.overwrite((text) => text.replace(/^https?:\/\/|\/.*$/g, "").replace(/^\[(.*)\].*$|^([^:]*):\d+$/, "$1$2")),
  z.regex(/^[\w.:-]+$/),
);

/** People write `Chat` for `chat`. */
function choice<Value extends string>(values: readonly Value[]): z.ZodMiniType<Value> {
  return z.pipe(z.string().check(z.trim(), z.toLowerCase()), z.enum(values));
}

function quirkSchema(spec: QuirkSpec): z.ZodMiniType {
  if (spec.type === "choice") return choice(spec.values);
  if (spec.type === "list") return z.array(name);
  if (spec.type === "table") return z.record(z.string(), z.unknown());
  if (spec.type === "flag") return z.boolean();
  if (spec.type === "count") return count;
  return z.string().check(z.regex(/^[\w-]*$/));
}

const quirks = Object.fromEntries(Object.entries(QUIRKS).map(([key, spec]) => [key, quirkSchema(spec)])) as {
  [Key in keyof Quirks]: z.ZodMiniType<Quirks[Key]>;
};

/** A table whose keys are all optional. A key that it does not know is reported with those that it does. */
function table<Shape extends z.core.$ZodShape>(
  shape: Shape,
): z.ZodMiniType<{ [Key in keyof Shape]?: z.output<Shape[Key]> }> {
  const optional = Object.fromEntries(Object.entries(shape).map(([key, schema]) => [key, z.optional(schema)]));
  return strictTable(optional) as never;
}

const settings = {
  wire: choice(WIRE_NAMES),
  tool_mode: choice(["shell", "code"] as const),
  edit_tools: choice(["replace", "patch"] as const),
  context_window: z.int().check(z.gte(1024)),
  max_output_tokens: count,
  images: z.boolean(),
  efforts: z.array(choice(EFFORTS)),
  default_effort: choice(EFFORTS),
  price: priceSchema,
  ...quirks,
};

const provider = table({
  ...settings,
  preset: name.check(z.toLowerCase()),
  base_url: name,
  env_key: name,
  enabled: z.boolean(),
  key_command: z.array(z.string()),
  http_headers: z.record(z.string(), z.string()),
  env_http_headers: z.record(z.string(), name),
  picker: z.array(name),
  per_day: dollars,
  max_requests: count,
  fallback: name,
  models: z.record(z.string(), table({ ...settings, base_url: name })),
});

export const configSchema = table({
  default_model: name,
  favourites: z.array(name),
  discover: z.boolean(),
  models_dev_url: z.string().check(z.trim()),
  roles: table({ review: name, subagent: name, title: name, memory: name, vision: name, image: name, search: name }),
  subagents_may_use: z.array(name),
  memories_may_go_to: z.array(name),
  search: table({ engine: choice(SEARCH_ENGINES), base_url: name, env_key: name, read_pages: z.boolean() }),
  limits: table({ per_message: dollars, per_day: dollars }),
  store_url: z.string().check(z.trim(), z.refine(readStoreUrl, STORE_URL_FORM)),
  allowed_hosts: z.array(host),
  tokens: z.record(z.string(), z.string().check(z.trim(), z.toLowerCase(), z.regex(/^sha256:[\da-f]{64}$/))),
  trace_megabytes: count,
  port: z.int().check(z.gte(1), z.lte(65_535)),
  shell_keeps: z.array(name),
  providers: z.record(z.string(), provider),
  routes: z.record(z.string(), table({ models: z.array(name) })),
});

export type Config = z.output<typeof configSchema>;
export type ProviderConfig = z.output<typeof provider>;
