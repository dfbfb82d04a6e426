import { type ListedTrace, requestNotes, sentAttempts, servedModel, type TraceDetail } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { getJson, useLoaded } from "../api";
import { CacheMissCallout } from "./cache-miss";
import { Failure } from "./failure";
import { Marks } from "./marks";
import { Missing } from "./missing";
import { Notes } from "./notes";
import { ReportButton } from "./report-button";
import { Requests } from "./requests";
import { Timeline } from "./timeline";
import { Tools } from "./tools";
import { TurnFacts } from "./turn-facts";
import { useOpenRowInView } from "./use-open-row";

export function Turn({ trace, keepsBodies }: { trace: ListedTrace; keepsBodies: boolean }): JSX.Element {
  const { value: detail } = useLoaded(
    () => getJson<TraceDetail>(`traces/${trace.id}`),
    [
      trace.outcome,
      trace.attempts.map(({ isSent, failure }) => failure?.code ?? isSent),
      trace.notes.length,
      trace.cacheMiss?.previousId,
    ].join(),
  );
  useOpenRowInView();
  const { content, whole } = detail ?? {};
  const ownNotes = requestNotes(trace);
  const isJob = trace.role === "search" || trace.role === "vision" || trace.role === "image";
  return (
    <article class="page">
      <div class="heading">
        <h1>
          {servedModel(trace)} <Marks trace={trace} />
        </h1>
        {detail?.hasReport && <ReportButton id={trace.id} />}
      </div>
      <Failure trace={trace} detail={detail} />
      <Missing copy={trace.copy} omissions={content?.omissions ?? []} />
      <TurnFacts trace={trace} />
      {trace.cacheMiss && <CacheMissCallout miss={trace.cacheMiss} difference={content?.promptDifference} />}
      {ownNotes.length > 0 && (
        <section>
          <h2>Changes to the request</h2>
          <Notes trace={trace} places={ownNotes} whole={whole} />
        </section>
      )}
      <Timeline trace={trace} spans={content?.timeline ?? []} whole={whole} />
      {content?.tools && <Tools tools={content.tools} />}
      {content && <Requests content={content} wasSent={sentAttempts(trace).length > 0} />}
      {isJob && <p class="faint">Dragoman did this work for a turn. What it sent and got is never kept.</p>}
      {detail && !content && !isJob && (
        <p class="faint">
          {keepsBodies
            ? "This turn's request was too large to keep, has made room for later ones, or could not be read."
            : "This proxy keeps no requests or replies."}{" "}
          <code>trace_megabytes</code> in the config sets how much is kept.
        </p>
      )}
    </article>
  );
}
