import { countNotes, servedModel, type Trace, type TraceList } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Empty } from "../parts";
import { showTurn } from "../route";
import { useFilter } from "../use-filter";
import { marksOf } from "./marks";
import { groupByThread, keepTurns, type Thread, turnsOf } from "./threads";
import { Turn } from "./turn";
import { rowOf, ThreadSection } from "./turn-list";
import { useKeys } from "./use-keys";

const isTroubled = (trace: Trace): boolean =>
  trace.outcome === "failed" || countNotes(trace, "repair") + countNotes(trace, "rejection") > 0;

function hasWords(trace: Trace, words: string): boolean {
  const { id, threadId, model, error } = trace;
  const marks = marksOf(trace).map(({ text }) => text);
  const text = [id, threadId, model, servedModel(trace), ...marks, error?.code].join(" ").toLowerCase();
  return words
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

/** A thread keeps its place while the list is open, and a new one goes on top. */
function useSteadyOrder(threads: Thread[]): Thread[] {
  const order = useRef<string[]>([]);
  const steady = threads.toSorted((a, b) => order.current.indexOf(a.id) - order.current.indexOf(b.id));
  order.current = steady.map(({ id }) => id);
  return steady;
}

export function Turns({ list, selectedId }: { list: TraceList; selectedId: string | undefined }): JSX.Element {
  const { traces = [], keepsBodies } = list;
  const [only, setOnly] = useFilter("only");
  const [words, setWords] = useFilter("find");
  const onlyTrouble = only === "trouble";
  const isListed = (trace: Trace): boolean => (!onlyTrouble || isTroubled(trace)) && hasWords(trace, words);
  const threads = keepTurns(useSteadyOrder(groupByThread(traces)), isListed);
  const listedIds = turnsOf(threads).map(({ id }) => id);
  const selected = selectedId ? traces.find(({ id }) => id === selectedId) : traces.findLast(isListed);
  const tabStopId = listedIds.find((id) => id === selected?.id) ?? listedIds[0];
  const detail = useRef<HTMLElement>(null);
  useKeys(listedIds, detail);

  // With its id in the address, the turn that is being read stays when a newer one comes.
  useLayoutEffect(() => {
    if (selected && !selectedId) showTurn(selected.id);
  }, [selected?.id, selectedId]);
  useLayoutEffect(() => {
    rowOf(selected?.id)?.scrollIntoView({ block: "nearest" });
    detail.current?.scrollTo(0, 0);
  }, [selected?.id]);

  if (traces.length === 0 && !selectedId) return <NoTurns />;
  return (
    <div class="turns">
      <nav aria-label="Turns">
        <div class="filters">
          <input
            type="search"
            aria-label="Find turns"
            placeholder="Model, id or label"
            value={words}
            onInput={(event) => setWords(event.currentTarget.value)}
          />
          <label>
            <input type="checkbox" checked={onlyTrouble} onChange={() => setOnly(onlyTrouble ? "" : "trouble")} />{" "}
            Failures and repairs only
          </label>
        </div>
        <div class="rows">
          {listedIds.length === 0 && (
            <p class="faint">{traces.length > 0 ? "No turn fits these filters." : "No turns yet."}</p>
          )}
          {threads.map((thread) => (
            <ThreadSection key={thread.id} thread={thread} selectedId={selected?.id} tabStopId={tabStopId} />
          ))}
        </div>
        <p class="keys faint">
          <kbd>j</kbd> <kbd>k</kbd> move, <kbd>Enter</kbd> reads, <kbd>Esc</kbd> returns
        </p>
      </nav>
      <main ref={detail} tabIndex={-1}>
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
