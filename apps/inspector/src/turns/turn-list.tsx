import { hasTimes, markEstimate, servedModel, type Trace } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { count, duration } from "../parts";
import { Marks } from "./marks";
import { isThread, type Thread, turnsOf } from "./threads";

interface Chosen {
  selectedId: string | undefined;
  /** The one row that Tab stops at. */
  tabStopId: string | undefined;
}

export function rowOf(id: string | undefined): HTMLElement | null {
  return document.getElementById(`turn-${id}`);
}

export function ThreadSection({ thread, ...chosen }: Chosen & { thread: Thread }): JSX.Element {
  const title = titleOf(thread);
  return (
    <section class="thread" aria-label={title}>
      <h2>{title}</h2>
      {thread.items.map((item) =>
        isThread(item) ? (
          <ThreadSection key={`thread ${item.id}`} thread={item} {...chosen} />
        ) : (
          <Row key={item.id} trace={item} {...chosen} />
        ),
      )}
    </section>
  );
}

function titleOf({ id, parentId, items }: Thread): string {
  // A report holds no thread's id.
  if (turnsOf(items).every(({ copy }) => copy)) return "Saved failures";
  if (!id) return "No thread";
  return `Thread …${id.slice(-8)}${parentId ? `, started by …${parentId.slice(-8)}` : ""}`;
}

function Row({ trace, selectedId, tabStopId }: Chosen & { trace: Trace }): JSX.Element {
  const { id, startedAt, durationMs, outcome, usage } = trace;
  return (
    <a
      id={`turn-${id}`}
      href={`#/turns/${id}`}
      class={`row ${outcome}`}
      aria-current={id === selectedId ? "true" : undefined}
      tabIndex={id === tabStopId ? 0 : -1}
    >
      <span class="line">
        <span class="model">
          {servedModel(trace) || (outcome === "running" ? "(being read)" : "(unreadable request)")}
        </span>
        <time class="faint">{hasTimes(trace) ? new Date(startedAt).toTimeString().slice(0, 8) : "time unknown"}</time>
      </span>
      <span class="line">
        <span class="marks">
          <Marks trace={trace} />
        </span>
        <span class="faint">
          {usage && `${markEstimate(count(usage.inputTokens + usage.outputTokens), usage.isEstimated)} tokens, `}
          {hasTimes(trace) && duration(durationMs)}
        </span>
      </span>
    </a>
  );
}
