import { type CodexRequest, Failure, readRequest } from "@dragoman/core";
import {
  asObject,
  asObjects,
  asString,
  FILE_TOOLS,
  flattenTools,
  isHostedSearch,
  isPassthrough,
  type JsonObject,
  readStoredCall,
  ToolTable,
  toolNameOf,
} from "@dragoman/core/internal";
import { recordingOf } from "../reports/recording-of";
import { replay } from "../reports/replay";
import { piecesOf } from "../requests/pieces";
import { shownRequest } from "../requests/shown-request";
import type { Trace } from "../traces/trace";
import { type Bodies, type Entry, omissionsOf } from "../traces/trace-store";
import type { CacheMiss, Span, ToolRow, TraceContent, TraceDetail } from "./api-types";
import { comparePrompts } from "./prompt-difference";

const KIND_LABELS = { function: "function", custom: "freeform", search: "tool search" };
const FILE_TOOL_NAMES = FILE_TOOLS.map(({ name }) => name);
/** What a model may be shown in place of a tool of Codex's. */
const OTHER_FORMS = new Map([
  ["web.run", ["web_search", "web_fetch"]],
  ["apply_patch", FILE_TOOL_NAMES],
]);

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
  const shown = shownRequest(trace, bodies);
  const wire = bodies.exchanges.at(-1)?.attempt.wire;
  const previous = all.find((each) => each.trace.id === miss?.previousId);
  const content: TraceContent = {
    tools: shown && compareTools(request, shown.body, wire !== undefined && isPassthrough({ wire })),
    received: piecesOf(request.body),
    isRewritten: bodies.isRewritten ?? false,
    sent: shown && piecesOf(shown.body),
    path: shown?.path,
    // A copy's error has lost the words that would rule a reading out.
    blamed: trace.copy ? trace.copy.blamed : shown?.blamed,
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

function compareTools(request: CodexRequest, sent: JsonObject, wasPassedThrough: boolean): ToolRow[] {
  const offered = asObjects(flattenTools(asObjects(sent.tools)));
  // A title's request, or a summary's second try, goes without its tools on this wire too.
  const isAsDeclared =
    wasPassedThrough && [sent, ...asObjects(sent.input)].some(({ tools }) => asObjects(tools).length > 0);
  const names = new Set(offered.map(toolNameOf));
  const { callable, hosted } = new ToolTable({ ...request, compaction: undefined });
  // Codex then declares `exec` and `wait` only for our scripts.
  const usesScripts = !names.has("exec") && FILE_TOOL_NAMES.every((name) => names.has(name));
  const meant = callable.filter(({ upstreamName }) => !usesScripts || !["exec", "wait"].includes(upstreamName));
  const hasSearch = offered.some(isHostedSearch);
  return [
    ...meant.map(({ namespace, name, kind, upstreamName, isFound }) => {
      const declared = namespace ? `${namespace}.${name}` : name;
      const candidates = names.has(upstreamName) ? [upstreamName] : (OTHER_FORMS.get(declared) ?? []);
      const translatedName = candidates.filter((each) => names.has(each)).join(", ") || undefined;
      return { declared, kind: KIND_LABELS[kind], seenAs: isAsDeclared ? declared : translatedName, isFound };
    }),
    ...hosted.map(({ type }) => {
      const isSeen = isAsDeclared || (hasSearch && asString(type).startsWith("web_search"));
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
  const stored = readStoredCall(item);
  if (stored) return { label: stored.name, text: stored.arguments };
  const parts = [...asObjects(item.summary), ...asObjects(item.content)].map((part) => asString(part.text));
  const payload = item.input ?? item.arguments ?? item.action ?? parts.join("\n");
  return {
    label: asString(item.name) || asString(item.type),
    text: typeof payload === "string" ? payload : JSON.stringify(payload),
  };
}
