import {
  type CacheMiss,
  formatCost,
  formatShare,
  servedModel,
  type ToolRow,
  type Trace,
  type TraceDetail,
} from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { get, getJson, useLoaded } from "../api";
import { Badge, BeforeAfter, count, duration, Facts, Table } from "../parts";
import { Marks } from "./marks";
import { Requests, revealBlamed } from "./requests";
import { Timeline } from "./timeline";

export function Turn({ trace, keepsBodies }: { trace: Trace; keepsBodies: boolean }): JSX.Element {
  const { value: detail } = useLoaded(() => getJson<TraceDetail>(`traces/${trace.id}`), trace.outcome);
  const content = detail?.content;
  return (
    <article class="page">
      <div class="heading">
        <h1>
          {servedModel(trace)} <Marks trace={trace} />
        </h1>
        {content && <ReportButton id={trace.id} />}
      </div>
      {trace.error && (
        <div class="callout bad" role="alert">
          <p>{trace.error.message}</p>
          {content?.blamed && (
            <button type="button" onClick={revealBlamed}>
              Show {content.blamed}
            </button>
          )}
        </div>
      )}
      <Facts facts={factsOf(trace)} />
      {content?.cacheMiss && <CacheMissCallout {...content.cacheMiss} />}
      <Notes notes={trace.notes} />
      {content && (
        <>
          <Timeline trace={trace} spans={content.timeline} />
          <Tools tools={content.tools} />
          <Requests content={content} />
        </>
      )}
      {detail && !content && (
        <p class="faint">
          {keepsBodies
            ? "This turn's request is not in memory, or could not be read."
            : "This proxy keeps no requests or replies."}{" "}
          <code>trace_megabytes</code> in the config sets how much is kept.
        </p>
      )}
    </article>
  );
}

function factsOf({
  id,
  model,
  attempts,
  firstTokenMs,
  durationMs,
  outcome,
  usage,
  cost,
}: Trace): Record<string, string | false | undefined> {
  return {
    Id: id,
    "Asked for": model !== servedModel({ model, attempts }) && model,
    Wire: attempts.at(-1)?.wire,
    Attempts: String(attempts.length),
    "First token": firstTokenMs !== undefined && duration(firstTokenMs),
    Time: outcome !== "running" && duration(durationMs),
    Input: usage && count(usage.inputTokens),
    Cached: usage && formatShare(usage.cachedTokens, usage.inputTokens),
    Output: usage && count(usage.outputTokens),
    Cost: cost !== undefined && formatCost(cost),
  };
}

function ReportButton({ id }: { id: string }): JSX.Element {
  const [hasFailed, setHasFailed] = useState(false);
  const save = async (): Promise<void> => {
    const href = URL.createObjectURL(await (await get(`traces/${id}/report`)).blob());
    Object.assign(document.createElement("a"), { href, download: `dragoman-report-${id}.json` }).click();
    URL.revokeObjectURL(href);
  };
  return (
    <button
      type="button"
      title={`The same as: dragoman report ${id}`}
      onClick={() => save().catch(() => setHasFailed(true))}
    >
      {hasFailed ? `Not saved. Try: dragoman report ${id}` : "Save a redacted report"}
    </button>
  );
}

function CacheMissCallout({ previousId, difference }: CacheMiss): JSX.Element {
  const previous = <a href={`#/turns/${previousId}`}>the one before</a>;
  return (
    <section class="callout warn">
      <h2>The cache missed</h2>
      {difference ? (
        <>
          <p>
            This request first differs from {previous} at <code>{difference.path}</code>.
          </p>
          <BeforeAfter {...difference} />
        </>
      ) : (
        <p>
          This request only adds to {previous}. So the provider's cache had expired, or it does not cache or report this
          prompt.
        </p>
      )}
    </section>
  );
}

function Notes({ notes }: Pick<Trace, "notes">): JSX.Element | null {
  if (notes.length === 0) return null;
  return (
    <section>
      <h2>What Dragoman changed</h2>
      {notes.map(({ kind, message, before, after }, at) => (
        <div key={at} class="note">
          <Badge tone={kind === "rejection" ? "bad" : kind === "history" || kind === "dropped" ? "plain" : "warn"}>
            {kind}
          </Badge>
          {message}
          <BeforeAfter before={before} after={after} />
        </div>
      ))}
    </section>
  );
}

function Tools({ tools }: { tools: ToolRow[] }): JSX.Element {
  const seen = tools.filter(({ seenAs }) => seenAs).length;
  const rows = tools.map(({ declared, kind, seenAs, isFound }) => [
    <code key="declared">{declared}</code>,
    isFound ? `${kind}, found by a search` : kind,
    seenAs ? (
      <code key="seen">{seenAs}</code>
    ) : (
      <Badge key="unseen" tone="warn">
        not offered
      </Badge>
    ),
  ]);
  return (
    <details>
      <summary>
        <h2>
          Tools: the model saw {seen} of {tools.length}
        </h2>
      </summary>
      {rows.length > 0 && <Table head={["Codex declared", "Kind", "The model saw"]} rows={rows} />}
      {tools.some(({ kind }) => kind === "tool search") && (
        <p class="faint">Codex declares MCP and agent tools only once a search has found them.</p>
      )}
    </details>
  );
}
