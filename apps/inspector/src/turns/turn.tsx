import { servedModel, type Trace, type TraceDetail } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { getJson, useLoaded } from "../api";
import { CacheMissCallout } from "./cache-miss";
import { Failure } from "./failure";
import { Marks } from "./marks";
import { Notes } from "./notes";
import { ReportButton } from "./report-button";
import { Requests } from "./requests";
import { Timeline } from "./timeline";
import { Tools } from "./tools";
import { TurnFacts } from "./turn-facts";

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
      <Failure trace={trace} content={content} />
      <TurnFacts trace={trace} />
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
