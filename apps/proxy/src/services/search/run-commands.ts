import { oneLine } from "@dragoman/core/internal";
import { ERRORS, Failure } from "@dragoman/core/model";
import type { Environment } from "../../home/paths";
import type { Job, RunJob } from "../job";
import { PageError } from "../pages/page-error";
import { findInPage, type PagedText, pageFrom } from "../pages/pager";
import { readPage } from "../pages/read-page";
import { ApiClient } from "./api-client";
import { SEARCH_APIS } from "./apis";
import { searchByModel } from "./ask-model";
import type { SearchBackEnd } from "./back-end";
import { isAllowed, narrow } from "./domains";
import type { Query } from "./query";
import type { Command, PageCommand, SearchRequest } from "./read-commands";
import { type Output, writeFindings } from "./write-findings";

export interface SearchContext {
  backEnd: SearchBackEnd;
  request: SearchRequest;
  runJob: RunJob;
  env: Environment;
}

const MOST_COMMANDS = 4;
/** Codex sets no limit of its own. */
const API_LIMIT_MS = 45_000;
const MODEL_LIMIT_MS = 90_000;

/** Answers each command, under a trace of its own. One that fails gives a sentence, so that the turn goes on. */
export async function runCommands(context: SearchContext): Promise<Output[]> {
  const { commands, unserved, maxTokens } = context.request;
  const served = commands.slice(0, MOST_COMMANDS);
  const shared = { ...context, request: { ...context.request, maxTokens: Math.floor(maxTokens / served.length) } };
  const outputs = await Promise.all(served.map((command) => runCommand(command, shared)));
  if (commands.length > served.length) outputs.push({ text: `Only the first ${MOST_COMMANDS} commands were run.` });
  if (unserved.length > 0) outputs.push({ text: `${context.backEnd.name} does not serve ${unserved.join(", ")}.` });
  return outputs.length > 0 ? outputs : [{ text: "Give a query to search for, or the URL of a page to read." }];
}

async function runCommand(command: Command, context: SearchContext): Promise<Output> {
  const { backEnd, runJob } = context;
  try {
    if (command.type === "search") {
      if (backEnd.needsLiveAccess && !context.request.isLive) return { text: withoutLiveAccess(backEnd) };
      const limitMs = backEnd.kind === "model" ? MODEL_LIMIT_MS : API_LIMIT_MS;
      return await runJob("search", (job) => search(job, command.query, context), limitMs);
    }
    const refusal = whyNotRead(command.address, context);
    return { text: refusal ?? (await runJob("search", (job) => read(job, command, context), API_LIMIT_MS)) };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { text: describeFailure(error, command, backEnd) };
  }
}

async function search(job: Job, given: Query, { backEnd, request }: SearchContext): Promise<Output> {
  const filter = narrow(request.filter, given.domains);
  const query = { ...given, domains: filter.allowed };
  const found =
    "api" in backEnd ? await clientFor(backEnd, job).search(query) : await searchByModel(job, backEnd.target, query);
  return writeFindings(query.text, found, filter, request.maxTokens);
}

function withoutLiveAccess({ name }: SearchBackEnd): string {
  return `The search of ${name} can open pages, so it needs live web access. The user can allow that with --search, or add an engine with \`dragoman add\`.`;
}

function whyNotRead(address: string, { backEnd, request }: SearchContext): string | undefined {
  // An address can carry a secret out of Codex's sandbox, whoever fetches it.
  if (!request.isLive) return "Pages are read only with live web access, which the user can allow with --search.";
  if (!backEnd.readsPages) return "This proxy reads no pages unless its config has read_pages = true under [search].";
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) return "Open a page by its whole http or https URL.";
  return isAllowed(address, request.filter) ? undefined : "That page is outside the domains that the user allows.";
}

async function read(job: Job, command: PageCommand, context: SearchContext): Promise<string> {
  const { backEnd, request, env } = context;
  let page: PagedText;
  try {
    const vendors = "api" in backEnd ? await clientFor(backEnd, job).read(command.address) : undefined;
    page = vendors ?? (await readPage(command.address, { env, signal: job.signal }));
  } catch (error) {
    if (!(error instanceof PageError)) throw error;
    job.note({ kind: "dropped", topic: "page", message: "The page could not be read." });
    return error.message;
  }
  if (!isAllowed(page.url, request.filter)) return "That page redirects outside the domains that the user allows.";
  if (command.type === "find") return findInPage(page, command.pattern, request.maxTokens);
  return pageFrom(page, command.line, request.maxTokens);
}

function clientFor(backEnd: Extract<SearchBackEnd, { api: string }>, job: Job): ApiClient {
  const host = backEnd.kind === "engine" ? backEnd.engine : backEnd.target.provider;
  return new ApiClient(SEARCH_APIS[backEnd.api], host, job);
}

function describeFailure({ code, detail }: Failure, command: Command, backEnd: SearchBackEnd): string {
  const isSearch = command.type === "search";
  const isOurs = ERRORS[code].isOurs || (!isSearch && !backEnd.hasReader);
  const what = isSearch ? "The search did not work" : "The page was not read";
  const said = detail ? ` (${oneLine(detail, 300)})` : "";
  const mayLackSearch = isSearch && backEnd.kind === "model" && (code === "rate_limited" || code === "out_of_quota");
  const hint = mayLackSearch ? ", or this account has no search" : "";
  return `${what}: ${isOurs ? "Dragoman" : backEnd.name} ${ERRORS[code].cause}${said}${hint}.`;
}
