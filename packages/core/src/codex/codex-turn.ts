import { CallGuard } from "../guards/calls/call-guard";
import type { Expectations } from "../guards/guard-reply";
import { checkFormat } from "../guards/text/check-format";
import { checkSummary } from "../guards/text/check-summary";
import { type CountQuoted, quotableInInput, quotationCounter } from "../guards/text/quotations";
import { type CallSigns, signsInHistory, signsOf } from "../guards/text/tool-signs";
import type { AnswerCheck } from "../guards/text/whole-answer";
import { countRejectedSteps } from "../history/rejected-call";
import { replacedSize, transcriptForSummary } from "../history/replaced-history";
import { isSightAdvice, missesImage } from "../history/sight-advice";
import { readThreadImages, replaceImages, type ThreadImages } from "../history/thread-images";
import { trimResults } from "../history/trim-results";
import { asObject } from "../json/values";
import { shortHash } from "../model/aliases";
import { NO_REVISIONS, type Prompt, type Revisions } from "../model/ask";
import type { TakeNote } from "../model/notes";
import type { Profile } from "../model/profile";
import type { Services } from "../model/services";
import { ToolTable } from "../tools/table";
import { withoutTools } from "../tools/without-tools";
import { WIRES } from "../wires";
import type { PrepareExchange } from "../wires/ask-provider";
import { translate } from "../wires/translate";
import { isErrand, trimErrand } from "./errand";
import { unenforcedSchema } from "./output-format";
import { passThrough } from "./passthrough/pass-through";
import { type RequestSource, readConversation } from "./read-conversation";
import type { CodexRequest } from "./read-request";
import { readUserShell } from "./user-shell";

const ERRAND_NOTE = "Sent only the last message, with no tools and the least effort. The answer needs no more.";

/** One request from Codex, as the models of a turn are asked it and as their replies are judged against it. */
export class CodexTurn {
  readonly model: string;
  readonly wantsCompactionItem: boolean;
  private parsed: CodexRequest | undefined;
  /** A request and its reply must use the same table, or names could differ. */
  private readonly tables = new Map<string, ToolTable>();
  /** One attempt asks for its table several times. */
  private latest: { profile: Profile; dropsTools: boolean; table: ToolTable } | undefined;
  private readonly reread: () => CodexRequest;
  private readonly countQuoted: CountQuoted = quotationCounter(() => quotableInInput(this.request.input));

  /** With `reread`, `release` lets go of the parsed request. */
  constructor(
    request: CodexRequest,
    reread?: () => CodexRequest,
    private readonly servicesOf?: (profile: Profile) => Services | undefined,
  ) {
    this.parsed = request;
    this.reread = reread ?? always(request);
    this.model = request.model;
    this.wantsCompactionItem = request.compaction === "remote";
  }

  promptFor(profile: Profile): Prompt {
    return {
      profile,
      thread: threadOf(this.request),
      isSummary: this.request.compaction !== undefined,
      isErrand: isErrand(this.request),
      revisions: NO_REVISIONS,
      read: (prompt, note) => readConversation(this.sourceFor(prompt, note)),
    };
  }

  readonly prepare: PrepareExchange = (prompt, note) =>
    WIRES[prompt.profile.wire].isPassthrough ? passThrough(this.sourceFor(prompt, note)) : translate(prompt, note);

  /** What a reply must be like to reach Codex. Nothing for OpenAI's own, except that a summary is always checked. */
  readonly expectations = (profile: Profile, note: TakeNote, revisions = NO_REVISIONS): Expectations | undefined => {
    const { request } = this;
    if (WIRES[profile.wire].isPassthrough && request.compaction !== "local") return undefined;
    const table = this.tableFor(profile, note);
    const allowsCalls = table.callable.length > 0 && request.body.tool_choice !== "none";
    const schema = unenforcedSchema(request, profile);
    return {
      callGuard: allowsCalls ? new CallGuard(table, readUserShell(request.input)) : undefined,
      rejectedSteps: countRejectedSteps(request.input),
      countQuoted: this.countQuoted,
      checkAnswer: request.compaction
        ? this.summaryCheck(profile, table, revisions)
        : schema && checkFormat(schema, note),
    };
  };

  /** The tools that a reply in free text may call. Nothing for OpenAI's own, a summary, or an answer in JSON. */
  readonly callSigns = (profile: Profile, note: TakeNote): CallSigns | undefined => {
    const { body, compaction } = this.request;
    const format = asObject(asObject(body.text).format).type ?? "text";
    if (WIRES[profile.wire].isPassthrough || compaction || format !== "text") return undefined;
    const tools = body.tool_choice === "none" ? [] : signsOf(this.tableFor(profile, note).callable);
    return { tools, countQuoted: this.countQuoted };
  };

  readonly transcript = (profile: Profile): string => transcriptForSummary(this.request.input, profile.context_window);

  readImages(): ThreadImages {
    return readThreadImages(this.request.input);
  }

  /** Whether the user's own thread has an image that the model will not get, and has not been told why. */
  needsSightAdvice({ undescribed }: ThreadImages): boolean {
    const { input, role, compaction } = this.request;
    if (role || compaction) return false;
    return (undescribed.length > 0 || missesImage(input)) && !input.some(isSightAdvice);
  }

  /** The request has been sent, and most turns never need it again. */
  release(): void {
    this.parsed = undefined;
  }

  private get request(): CodexRequest {
    this.parsed ??= this.reread();
    return this.parsed;
  }

  private summaryCheck(profile: Profile, { callable }: ToolTable, { dropsTools, trimLevel }: Revisions): AnswerCheck {
    const tools = [...signsOf(callable), ...signsInHistory(this.request.input)];
    // OpenAI's answer to a request that had to be cut is taken at any length.
    const isTrusted = WIRES[profile.wire].isPassthrough && trimLevel > 0;
    return checkSummary(tools, callable.length > 0 && !dropsTools, isTrusted ? 0 : replacedSize(this.request.input));
  }

  private sourceFor({ profile, revisions }: Prompt, note: TakeNote): RequestSource {
    const { imageTexts, trimLevel, dropsTools } = revisions;
    if (isErrand(this.request)) note({ kind: "dropped", message: ERRAND_NOTE });
    const asked = this.requestFor(profile, dropsTools);
    const input = imageTexts ? replaceImages(asked.input, imageTexts) : asked.input;
    const request = { ...asked, input: trimResults(input, trimLevel) };
    return {
      request,
      profile,
      revisions,
      table: this.tableFor(profile, note, dropsTools),
      services: this.servicesOf?.(profile),
      note,
    };
  }

  /** The request without what this attempt has no use for. */
  private requestFor(profile: Profile, dropsTools = false): CodexRequest {
    const { request } = this;
    if (isErrand(request)) return trimErrand(request, profile);
    // OpenAI's own compaction is always sent with its tools.
    const isOpenAis = WIRES[profile.wire].isPassthrough && request.compaction === "remote";
    return dropsTools && !isOpenAis ? withoutTools(request) : request;
  }

  private tableFor(profile: Profile, note: TakeNote, dropsTools = false): ToolTable {
    const { latest } = this;
    if (latest?.profile === profile && latest.dropsTools === dropsTools) return latest.table;
    // OpenAI's models know Codex's tools as they are.
    const services = WIRES[profile.wire].isPassthrough ? undefined : this.servicesOf?.(profile);
    const key = JSON.stringify([profile.max_tools, services, dropsTools]);
    const table =
      this.tables.get(key) ?? new ToolTable(this.requestFor(profile, dropsTools), profile.max_tools, note, services);
    this.tables.set(key, table);
    this.latest = { profile, dropsTools, table };
    return table;
  }
}

/** Apart from the constructor, whose other closures would otherwise keep the request alive. */
function always(request: CodexRequest): () => CodexRequest {
  return () => request;
}

/** A client that names no thread is known by how its conversation opens. */
function threadOf({ threadId, input }: CodexRequest): string {
  const opening = threadId ?? JSON.stringify(input.find((item) => item.role === "user") ?? "");
  return shortHash(opening.slice(0, 4000));
}
