import { type CodexRequest, Failure, readRequest } from "@dragoman/core";
import {
  asObject,
  asObjects,
  asString,
  classifyHttpError,
  isHostedSearch,
  isPassthrough,
  type JsonObject,
  parseJson,
  ToolTable,
  toolNameOf,
} from "@dragoman/core/internal";
import { recordingOf } from "../reports/recording-of";
import { replay } from "../reports/replay";
import type { Trace } from "../traces/trace";
import { type Bodies, type Entry, omissionsOf } from "../traces/trace-store";
import type { CacheMiss, Piece, Span, ToolRow, TraceContent, TraceDetail } from "./api-types";
import { findBlamed, type Refusal } from "./blame";
import { piecesOf } from "./pieces";
import { comparePrompts } from "./prompt-difference";

const KIND_LABELS = { function: "function", custom: "freeform", search: "tool search" };
const LONGEST_REFUSAL = 20_000;

/** All that the inspector shows of one turn. It is worked out here, when asked for, and not while the turn runs. */
export async function describeTrace(
  entry: Entry,
  all: readonly Entry[],
  miss: CacheMiss | undefined,
): Promise<TraceDetail> {
  const { trace, bodies } = entry;
  const request = bodies && tryReading(bodies);
  const hasReport = bodies !== undefined && trace.outcome !== "running";
  if (!bodies || !request) return { trace, hasReport, whole: bodies?.whole };
  const last = bodies.exchanges.findLast((exchange) => exchange.sent);
  const sentBody = asObject(parseJson(last?.sent?.toString() ?? ""));
  const sent = piecesOf(sentBody);
  const attempt = trace.attempts.at(-1);
  const refusal = refusalOf(trace, bodies);
  const previous = all.find((each) => each.trace.id === miss?.previousId);
  const content: TraceContent = {
    tools: compareTools(request, sent, attempt?.wire !== undefined && isPassthrough({ wire: attempt.wire })),
    received: piecesOf(request.body),
    sent,
    path: last?.path,
    blamed: refusal && findBlamed(refusal, sentBody),
    // A replay would take a reply that is still coming for one that was cut off. A copy's chunks have no times.
    timeline: trace.outcome === "running" || trace.copy ? [] : await buildTimeline(trace, bodies),
    omissions: omissionsOf(bodies),
    promptDifference: miss && previous && comparePrompts(previous, entry, miss.model),
  };
  return { trace, hasReport, content, whole: bodies.whole };
}

function tryReading({ request, headers }: Bodies): CodexRequest | undefined {
  try {
    return readRequest(request.toString(), headers);
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}

/** What the provider said in the attempt whose request is shown, if it was that request that it refused. */
function refusalOf({ attempts, error }: Trace, { exchanges }: Bodies): Refusal | undefined {
  const at = exchanges.findLastIndex((exchange) => exchange.sent);
  const { status = 0, failure = error } = attempts[at] ?? {};
  if (!error || failure?.code !== "provider_refused_request") return undefined;
  if (status < 400) return { words: failure.message };
  const { detail, facts } = classifyHttpError(status, String(exchanges[at]?.reply.bytes), new Map(), Date.now());
  return { words: detail.slice(0, LONGEST_REFUSAL), param: facts.param };
}

function compareTools(request: CodexRequest, sent: readonly Piece[], wasPassedThrough: boolean): ToolRow[] {
  const offered = sent.filter(({ path }) => path.startsWith("tools[")).map(({ json }) => asObject(parseJson(json)));
  const names = new Set(offered.map(toolNameOf));
  const { callable, hosted } = new ToolTable({ ...request, compaction: undefined });
  const hasSearch = offered.some(isHostedSearch);
  return [
    ...callable.map(({ namespace, name, kind, upstreamName, isFound }) => {
      const declared = namespace ? `${namespace}.${name}` : name;
      const candidates = declared === "web.run" ? [upstreamName, "web_search", "web_fetch"] : [upstreamName];
      const translatedName = candidates.filter((each) => names.has(each)).join(", ") || undefined;
      return { declared, kind: KIND_LABELS[kind], seenAs: wasPassedThrough ? declared : translatedName, isFound };
    }),
    ...hosted.map(({ type }) => {
      const isSeen = wasPassedThrough || (hasSearch && asString(type).startsWith("web_search"));
      return {
        declared: asString(type),
        kind: "hosted",
        seenAs: isSeen ? "the provider's own" : undefined,
        isFound: false,
      };
    }),
  ];
}

/** Plays the recorded chunks through the pipeline again, and gives each item the times of the chunks that made it. */
async function buildTimeline(trace: Trace, bodies: Bodies): Promise<Span[]> {
  const spans: Span[] = [];
  let open: Span | undefined;
  for (const { event, reply, chunk } of (await replay(recordingOf(trace, bodies))).events) {
    const atMs = bodies.exchanges[reply]?.reply.arrivalOf(chunk) ?? trace.durationMs;
    if (event.item && !open) {
      open = { label: "", text: "", fromMs: atMs, toMs: atMs };
      spans.push(open);
    }
    if (!open) continue;
    if (event.item) Object.assign(open, describeItem(asObject(event.item)));
    else if (event.delta) Object.assign(open, { text: open.text + asString(event.delta), toMs: atMs });
    if (event.type === "response.output_item.done") open = undefined;
  }
  return spans.filter(({ text }) => text);
}

function describeItem(item: JsonObject): Pick<Span, "label" | "text"> {
  const parts = [...asObjects(item.summary), ...asObjects(item.content)].map((part) => asString(part.text));
  const payload = item.input ?? item.arguments ?? item.action ?? parts.join("\n");
  return {
    label: asString(item.name) || asString(item.type),
    text: typeof payload === "string" ? payload : JSON.stringify(payload),
  };
}
