import type { Span, Trace, WholeTexts } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { duration } from "../parts";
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
      <h2>Timeline</h2>
      {rows.length === 0 && (
        <p class="faint">
          {trace.outcome === "running" ? "No provider has been asked yet." : "No provider was asked."}
        </p>
      )}
      {rows
        .sort((a, b) => a.fromMs - b.fromMs)
        .map(({ key, label, text, more, fromMs, toMs, tone }) => (
          <details key={key} class="span">
            <summary>
              <span class="name">
                <b>{label}</b>{" "}
                <span class="faint">{text.length > LONGEST_PREVIEW ? `${text.slice(0, LONGEST_PREVIEW)}…` : text}</span>
              </span>
              <span class="track">
                <span
                  class={`bar ${tone}`}
                  style={{ left: `${(99 * fromMs) / end}%`, width: `${(99 * (toMs - fromMs)) / end}%` }}
                />
              </span>
              <span class="faint">at {duration(fromMs)}</span>
            </summary>
            <pre>{more ?? text}</pre>
          </details>
        ))}
    </section>
  );
}
