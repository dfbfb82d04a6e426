import { mkdir, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { Failure, type JsonObject, type Profile, readRequest } from "@dragoman/core";
import { asObject, asString, parseJson, ToolTable, without } from "@dragoman/core/internal";
import writeFileAtomic from "write-file-atomic";
import type { Trace } from "../traces/trace";
import { type Bodies, type Entry, KEPT_FAILURES } from "../traces/trace-store";
import { redactJson } from "./redact-json";
import { redactReply } from "./redact-reply";
import { TextRedactor } from "./redact-text";
import { replay } from "./replay";
import type { Report } from "./report";

/** Throws a `Failure` for a request that could not be read, which has no structure to keep. */
export async function createReport(trace: Trace, bodies: Bodies): Promise<Report> {
  const texts = new TextRedactor();
  const original = readRequest(bodies.request.toString(), bodies.headers);
  const { request_kind, thread_source } = asObject(parseJson(asString(bodies.headers["x-codex-turn-metadata"])));
  const headers = {
    "x-codex-turn-metadata": JSON.stringify(redactJson({ request_kind, thread_source }, texts, "request")),
    "x-openai-subagent": texts.name(asString(bodies.headers["x-openai-subagent"])),
  };
  const given = { ...without(original.body, "client_metadata"), input: original.input };
  const body = asObject(redactJson(given, texts, "request"));
  linkAliases(given, body, texts);
  const profiles = bodies.profiles.map((profile) => redactProfile(profile, texts));
  const replies = bodies.exchanges.map(({ reply }, at) => {
    const status = trace.attempts[at]?.status;
    const chunks = redactReply(reply.bytes.toString(), (status ?? 0) >= 300, texts);
    return { status, retryAfter: /^\d{1,6}$/.exec(reply.retryAfter ?? "")?.[0], chunks, breakage: reply.breakage };
  });
  const recording = {
    profiles,
    services: bodies.services,
    request: { headers, body, isCompactEndpoint: bodies.isCompactEndpoint },
    replies,
  };
  const { outcome, code, items } = await replay(recording);
  const results = { original: { outcome: trace.outcome, code: trace.error?.code }, expected: { outcome, code, items } };
  return { format: "dragoman-report", version: 1, ...results, ...recording };
}

export function formatReport(report: Report): string {
  return `${JSON.stringify(report, null, 1)}\n`;
}

/** Saves a redacted report of each recent failure, so that it outlives the proxy. Older ones make room. */
export async function saveFailures(entries: readonly Entry[], folder: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (const { trace, bodies } of entries.slice(-KEPT_FAILURES)) {
    const report = bodies && (await reportIfReadable(trace, bodies));
    if (report) await writeFileAtomic(join(folder, `${trace.id}.json`), formatReport(report), { mode: 0o600 });
  }
  const paths = (await readdir(folder))
    .filter((name) => /^[\da-f]+\.json$/.test(name))
    .map((name) => join(folder, name));
  const files = await Promise.all(paths.map(async (path) => ({ path, time: (await stat(path)).mtimeMs })));
  for (const { path } of files.sort((a, b) => b.time - a.time).slice(KEPT_FAILURES)) await rm(path, { force: true });
}

async function reportIfReadable(trace: Trace, bodies: Bodies): Promise<Report | undefined> {
  try {
    return await createReport(trace, bodies);
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}

/** An alias holds a hash of the real name, so the model's calls must follow it to its new value. */
function linkAliases(original: JsonObject, redacted: JsonObject, texts: TextRedactor): void {
  const before = new ToolTable(readRequest(JSON.stringify(original))).callable.filter((tool) => !tool.isNested);
  const after = new ToolTable(readRequest(JSON.stringify(redacted))).callable.filter((tool) => !tool.isNested);
  for (const [at, { upstreamName, name }] of before.entries()) {
    const alias = after[at]?.upstreamName;
    if (alias && !upstreamName.endsWith(name)) texts.aliases.set(upstreamName, alias);
  }
}

function redactProfile(profile: Profile, texts: TextRedactor): Profile {
  return {
    ...profile,
    base_url: undefined,
    provider: texts.name(profile.provider),
    model: texts.name(profile.model),
    session_header: texts.name(profile.session_header),
    omit_fields: profile.omit_fields.map((field) => texts.name(field)),
    extra_fields: asObject(redactJson(profile.extra_fields, texts, "data")),
    optional_fields: asObject(redactJson(profile.optional_fields, texts, "data")),
  };
}
