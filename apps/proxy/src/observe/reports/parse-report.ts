import { asObject, parseJson } from "@dragoman/core/internal";
import { ERRORS, WIRE_NAMES } from "@dragoman/core/model";
import * as z from "zod/mini";
import { SetupError } from "../../home/setup-error";
import type { Report } from "./report";

const VERSION = 1;

const name = z.string().check(z.minLength(1));
const optionalText = z.optional(z.string());
const optionalNumber = z.optional(z.number());
const errorCode = z.enum(Object.keys(ERRORS));
const headers = z.optional(z.record(z.string(), z.string()));

/** What replaying reads. A profile's other settings vary by release, and get their defaults then. */
const reportSchema = z.object({
  version: z.literal(VERSION),
  request: z.object({
    headers,
    body: z.object({}),
    isCompactEndpoint: z.optional(z.boolean()),
  }),
  profiles: z.array(z.object({ provider: name, model: name, wire: z.optional(z.enum(WIRE_NAMES)) })),
  services: z.optional(z.record(z.string(), z.boolean())),
  replies: z.array(
    z.object({
      status: z.optional(z.int()),
      profile: optionalNumber,
      headers,
      retryAfter: optionalText,
      chunks: z.array(z.string()),
      breakage: z.optional(errorCode),
    }),
  ),
  expected: z.object({ outcome: optionalText, code: optionalText, items: z.array(z.string()) }),
  original: z.object({ outcome: name, code: optionalText }),
  turn: z.optional(
    z.object({
      startedAt: z.number(),
      durationMs: z.number(),
      attempts: z.array(z.object({ provider: name, model: name, atMs: z.number() })),
    }),
  ),
  recorded: z.optional(z.object({ code: errorCode, who: optionalText, afterAttempts: optionalNumber })),
  blamed: z.optional(z.object({ path: name, among: z.number() })),
  omissions: z.optional(z.array(z.string())),
});

export function parseReport(text: string, path: string): Report {
  const report = parseJson(text);
  const { format, version } = asObject(report);
  if (format !== "dragoman-report") throw new SetupError(`${path} is not a whole file from \`dragoman report\`.`);
  if (Number(version) > VERSION) throw new SetupError(`${path} was written by a newer Dragoman. Upgrade to replay it.`);
  const { error } = reportSchema.safeParse(report);
  if (!error) return report as Report;
  const part = String(error.issues[0]?.path[0]);
  throw new SetupError(`${path} has no valid "${part}". Write it again with \`dragoman report\`.`);
}
