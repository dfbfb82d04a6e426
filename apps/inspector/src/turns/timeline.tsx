import type { Span, Trace } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { duration } from "../parts";

export function Timeline({ trace, spans }: { trace: Trace; spans: Span[] }): JSX.Element {
  const end = Math.max(1, trace.durationMs, ...spans.map(({ toMs }) => toMs));
  const attempts = trace.attempts.map(({ provider, atMs, status }, at) => ({
    label: `request to ${provider}`,
    text: status ? `HTTP ${status}` : "no reply",
    fromMs: atMs,
    toMs: trace.attempts[at + 1]?.atMs ?? end,
    tone: status && status < 300 ? "waiting" : "failed",
  }));
  const rows = [
    ...attempts,
    ...spans.map((span) => ({ ...span, tone: span.label === "reasoning" ? "reasoning" : "output" })),
  ];
  return (
    <section>
      <h2>Timeline</h2>
      {rows.length === 0 && <p class="faint">No provider was asked.</p>}
      {rows
        .sort((a, b) => a.fromMs - b.fromMs)
        .map(({ label, text, fromMs, toMs, tone }, at) => (
          <details key={at} class="span">
            <summary>
              <span class="name">
                <b>{label}</b> <span class="faint">{text.slice(0, 120)}</span>
              </span>
              <span class="track">
                <span
                  class={`bar ${tone}`}
                  style={{ left: `${(99 * fromMs) / end}%`, width: `${(99 * (toMs - fromMs)) / end}%` }}
                />
              </span>
              <span class="faint">{duration(fromMs)}</span>
            </summary>
            <pre>{text}</pre>
          </details>
        ))}
    </section>
  );
}
