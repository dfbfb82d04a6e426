import { hasTimes, type Span, type Trace, type WholeTexts } from "@dragoman/proxy/traces";
import { Fragment, type JSX } from "preact";
import { count, duration } from "../parts";
import { AttemptDetails } from "./attempt-details";
import { attemptRows, type TimelineRow } from "./attempt-rows";

const LONGEST_PREVIEW = 120;

export function Timeline({
  trace,
  spans,
  whole,
}: {
  trace: Trace;
  spans: Span[];
  whole: WholeTexts | undefined;
}): JSX.Element {
  const end = Math.max(1, trace.durationMs, ...spans.map(({ toMs }) => toMs));
  const rows = [
    ...attemptRows(trace, whole),
    ...spans.map(
      (span, at): TimelineRow => ({
        ...span,
        key: `item ${at}`,
        tone: span.label === "reasoning" ? "reasoning" : "output",
      }),
    ),
  ];
  return (
    <section>
      <h2>{hasTimes(trace) ? "Timeline" : "Attempts"}</h2>
      {rows.length === 0 && (
        <p class="faint">
          {trace.outcome === "running" ? "No provider has been asked yet." : "No provider was asked."}
        </p>
      )}
      {rows
        .sort((a, b) => a.fromMs - b.fromMs)
        .map((row) => (
          <Fragment key={row.key}>
            <Row row={row} endMs={hasTimes(trace) ? end : undefined} />
            {row.attempt && <AttemptDetails attempt={row.attempt} trace={trace} whole={whole} />}
          </Fragment>
        ))}
      {trace.notesLeftOut && <p class="faint">Further changes that were not kept: {count(trace.notesLeftOut)}.</p>}
    </section>
  );
}

/** `endMs` is absent if the times are not known. */
function Row({ row, endMs }: { row: TimelineRow; endMs: number | undefined }): JSX.Element {
  const { label, text, more, fromMs, toMs, tone } = row;
  return (
    <details class="span">
      <summary>
        <span class="name">
          <b>{label}</b>{" "}
          <span class="faint">{text.length > LONGEST_PREVIEW ? `${text.slice(0, LONGEST_PREVIEW)}…` : text}</span>
        </span>
        {endMs && (
          <>
            <span class="track">
              <span
                class={`bar ${tone}`}
                style={{ left: `${(99 * fromMs) / endMs}%`, width: `${(99 * (toMs - fromMs)) / endMs}%` }}
              />
            </span>
            <span class="faint">at {duration(fromMs)}</span>
          </>
        )}
      </summary>
      <pre>{more ?? text}</pre>
    </details>
  );
}
