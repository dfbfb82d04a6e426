import { CallGuard } from "../guards/calls/call-guard";
import type { Expectations } from "../guards/guard-reply";
import { checkFormat } from "../guards/text/check-format";
import { checkSummary } from "../guards/text/check-summary";
import { type CountQuoted, quotableInInput, quotationCounter } from "../guards/text/quotations";
import { type CallSigns, signsInHistory, signsOf } from "../guards/text/tool-signs";
import type { AnswerCheck } from "../guards/text/whole-answer";
import { withSummariesFor } from "../history/envelope";
import { isOutput } from "../history/pair-calls";
import { countRejectedSteps } from "../history/rejected-call";
import { replacedSize } from "../history/replaced-history";
import { replaceImages } from "../history/thread-images";
import { trimResults } from "../history/trim-results";
import { asObject } from "../json/values";
import { shortHash } from "../model/aliases";
import type { TakeNote } from "../model/notes";
import { outputTokenLimit, type Profile, slugOf } from "../model/profile";
import type { Services } from "../model/services";
import { type Form, profileOf } from "../recovery/form";
import { ToolTable } from "../tools/table";
import { withoutTools } from "../tools/without-tools";
import { WIRES } from "../wires";
import { requestForPart } from "./bare-request";
import { editingFor } from "./editing";
import { isErrand, trimErrand } from "./errand";
import { unenforcedSchema } from "./output-format";
import { withReadableQuotes } from "./quoted-thread";
import type { RequestSource } from "./read-conversation";
import type { CodexRequest } from "./read-request";
import { readUserShell } from "./user-shell";

const ERRAND_NOTE = "Sent only the last message, with no tools and the least effort. The answer needs no more.";

/** One request from Codex, as the models of a turn are asked it and as their replies are judged against it. */
export class CodexTurn {
  readonly request: CodexRequest;
  /** Tells one thread from another, for what is remembered of a host. */
  readonly thread: string;
  /** A title or a recap, which is asked for in another form than a thread's own requests. */
  readonly isErrand: boolean;
  /** A request and its reply must use the same table, or names could differ. */
  private readonly tables = new Map<string, ToolTable>();
  private readonly countQuoted: CountQuoted = quotationCounter(() => quotableInInput(this.request.input));

  constructor(
    request: CodexRequest,
    private readonly route: readonly Profile[],
    private readonly servicesOf?: (profile: Profile) => Services | undefined,
  ) {
    this.request = withReadableQuotes(request);
    this.thread = threadOf(request);
    this.isErrand = isErrand(request);
  }

  /** The same when Codex sends a failed step again, though it may then add what it kept of the reply. */
  get step(): string {
    const { input, compaction } = this.request;
    return `${this.thread} ${compaction} ${input.findLastIndex((item) => item.role === "user" || isOutput(item))}`;
  }

  /** The request that this form asks. One part of a summary is a request of its own. */
  askedIn({ part }: Form): CodexTurn {
    return part ? new CodexTurn(requestForPart(this.request, part.text), this.route, this.servicesOf) : this;
  }

  /** What one attempt's request is made from. `imageTexts` take the place of images, by their hash. */
  sourceFor(form: Form, note: TakeNote, imageTexts?: ReadonlyMap<string, string>): RequestSource {
    const profile = profileOf(form);
    if (this.isErrand) note({ kind: "dropped", topic: "request", message: ERRAND_NOTE });
    const asked = this.requestFor(profile, form.dropsTools);
    const readable = withSummariesFor(asked.input, WIRES[profile.wire].isPassthrough === true);
    const input = imageTexts ? replaceImages(readable, imageTexts) : readable;
    return {
      request: { ...asked, input: trimResults(input, form.trimLevel) },
      profile,
      form,
      table: this.tableFor(profile, note, form.dropsTools),
      outputLimit: outputTokenLimit(this.route),
      services: this.servicesOf?.(profile),
      note,
    };
  }

  /** What a reply must be like to reach Codex. Nothing for OpenAI's own, except that a summary is always checked. */
  expectations({ profile, form, note }: RequestSource): Expectations | undefined {
    const { request } = this;
    if (WIRES[profile.wire].isPassthrough && request.compaction !== "local") return undefined;
    const table = this.tableFor(profile, note);
    const allowsCalls = table.callable.length > 0 && request.body.tool_choice !== "none";
    const schema = unenforcedSchema(request, profile);
    return {
      callGuard: allowsCalls ? new CallGuard(table, readUserShell(request.input)) : undefined,
      rejectedSteps: countRejectedSteps(request.input),
      countQuoted: this.countQuoted,
      checkAnswer: request.compaction ? this.summaryCheck(table, form) : schema && checkFormat(schema, note),
    };
  }

  /** The tools that a reply in free text may call. Nothing for OpenAI's own, a summary, or an answer in JSON. */
  callSigns({ profile, table }: RequestSource): CallSigns | undefined {
    const { body, compaction } = this.request;
    const format = asObject(asObject(body.text).format).type ?? "text";
    if (WIRES[profile.wire].isPassthrough || compaction || format !== "text") return undefined;
    return { tools: body.tool_choice === "none" ? [] : signsOf(table.callable), countQuoted: this.countQuoted };
  }

  private summaryCheck({ callable }: ToolTable, { model, dropsTools, trimLevel }: Form): AnswerCheck {
    const tools = [...signsOf(callable), ...signsInHistory(this.request.input)];
    // OpenAI's answer to a request that had to be cut is taken at any length.
    const isTrusted = WIRES[model.wire].isPassthrough && trimLevel > 0;
    return checkSummary(tools, callable.length > 0 && !dropsTools, isTrusted ? 0 : replacedSize(this.request.input));
  }

  /** The request without what this attempt has no use for. */
  private requestFor(profile: Profile, dropsTools: boolean): CodexRequest {
    const { request } = this;
    if (this.isErrand) return trimErrand(request, profile);
    // OpenAI's own compaction is always sent with its tools.
    const isOpenAis = WIRES[profile.wire].isPassthrough && request.compaction === "remote";
    return dropsTools && !isOpenAis ? withoutTools(request) : request;
  }

  private tableFor(profile: Profile, note: TakeNote, dropsTools = false): ToolTable {
    const key = `${slugOf(profile)} ${dropsTools}`;
    let table = this.tables.get(key);
    if (table) return table;
    // OpenAI's models know Codex's tools as they are.
    const services = WIRES[profile.wire].isPassthrough ? undefined : this.servicesOf?.(profile);
    table = new ToolTable(
      this.requestFor(profile, dropsTools),
      profile.max_tools,
      note,
      services,
      editingFor(profile, this.route, this.request),
    );
    this.tables.set(key, table);
    return table;
  }
}

/** A client that names no thread is known by how its conversation opens. */
function threadOf({ threadId, input }: CodexRequest): string {
  const opening = threadId ?? JSON.stringify(input.find((item) => item.role === "user") ?? "");
  return shortHash(opening.slice(0, 4000));
}
