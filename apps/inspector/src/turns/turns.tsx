import { countNotes, servedModel, type Trace, type TraceList } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { count, duration, Empty } from "../parts";
import { Marks } from "./marks";
import { Turn } from "./turn";

const STEPS: Record<string, number> = { j: 1, k: -1 };

const isTroubled = (trace: Trace): boolean =>
  trace.outcome === "failed" || countNotes(trace, "repair") + countNotes(trace, "rejection") > 0;

export function Turns({ list, selectedId }: { list: TraceList; selectedId: string | undefined }): JSX.Element {
  const [onlyTrouble, setOnlyTrouble] = useState(false);
  const { traces = [], keepsBodies } = list;
  const threads = new Map<string, Trace[]>();
  for (const trace of traces.toReversed().filter((each) => !onlyTrouble || isTroubled(each))) {
    threads.set(trace.threadId ?? "", [...(threads.get(trace.threadId ?? "") ?? []), trace]);
  }
  const ordered = [...threads.values()].flat();
  const selected = selectedId ? traces.find(({ id }) => id === selectedId) : ordered[0];

  useEffect(() => {
    const move = (event: KeyboardEvent): void => {
      const next = ordered[ordered.findIndex(({ id }) => id === selected?.id) + (STEPS[event.key] ?? Number.NaN)];
      if (!next || event.ctrlKey || event.metaKey || event.altKey) return;
      location.hash = `#/turns/${next.id}`;
      document.getElementById(`turn-${next.id}`)?.focus();
    };
    addEventListener("keydown", move);
    return () => removeEventListener("keydown", move);
  });

  if (traces.length === 0) return <NoTurns />;
  return (
    <div class="turns">
      <nav aria-label="Turns">
        <div class="heading">
          <label>
            <input type="checkbox" checked={onlyTrouble} onChange={() => setOnlyTrouble(!onlyTrouble)} /> Failures and
            repairs only
          </label>
          <span class="faint">
            <kbd>j</kbd> <kbd>k</kbd>
          </span>
        </div>
        {ordered.length === 0 && <p class="faint">No turn has failed or needed a repair.</p>}
        {[...threads].map(([thread, turns]) => (
          <section key={thread}>
            <h2>{thread ? `Thread …${thread.slice(-8)}` : "No thread"}</h2>
            {turns.map((trace) => (
              <Row key={trace.id} trace={trace} isSelected={trace === selected} />
            ))}
          </section>
        ))}
      </nav>
      <main>
        {selected && <Turn key={selected.id} trace={selected} keepsBodies={keepsBodies} />}
        {!selected && selectedId && (
          <Empty title="This proxy has no such turn">
            <p>
              It keeps its last 1,000. For a failure in a Codex that has exited, use <code>dragoman report ID</code>.
            </p>
          </Empty>
        )}
      </main>
    </div>
  );
}

function NoTurns(): JSX.Element {
  return (
    <main>
      <Empty title="No turns yet">
        <p>Each request that Codex sends through this proxy appears here as it happens.</p>
        <p>
          Every <code>dragoman codex</code> has a proxy of its own. To see its turns, run <code>dragoman inspect</code>{" "}
          while it runs.
        </p>
      </Empty>
    </main>
  );
}

function Row({ trace, isSelected }: { trace: Trace; isSelected: boolean }): JSX.Element {
  const { id, startedAt, outcome, durationMs, usage } = trace;
  return (
    <a id={`turn-${id}`} href={`#/turns/${id}`} class={`row ${outcome}`} aria-current={isSelected ? "true" : undefined}>
      <span class="name">{servedModel(trace) || "(unreadable request)"}</span>
      <time class="faint">{new Date(startedAt).toTimeString().slice(0, 8)}</time>
      <span class="marks">
        <Marks trace={trace} />
      </span>
      <span class="faint">
        {[
          usage && `${count(usage.inputTokens + usage.outputTokens)} tokens`,
          outcome !== "running" && duration(durationMs),
        ]
          .filter(Boolean)
          .join(", ")}
      </span>
    </a>
  );
}
