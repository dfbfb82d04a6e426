import { asObject, isFailedEdit, type JsonObject, parseJson } from "@dragoman/core/internal";
import { linesFromStart, listRollouts } from "@dragoman/proxy";
import { countNotes, type Trace, totalOf } from "@dragoman/proxy/traces";
import type { Place } from "./place";

/** What a run took. The keys are those of the commands' JSON. */
export interface Figures {
  /** In US dollars. Nothing where the price is not known. */
  cost: number | null;
  seconds: number;
  /** Requests from Codex. */
  steps: number;
  input_tokens: number;
  output_tokens: number;
  failed_edits: number;
  repairs: number;
  rejections: number;
}

export async function readFigures(traces: readonly Trace[], place: Place, milliseconds: number): Promise<Figures> {
  const { cost = null, usage } = totalOf(traces);
  const notes = traces.flatMap((trace) => trace.notes);
  return {
    cost,
    seconds: Math.round(milliseconds / 100) / 10,
    steps: traces.length,
    input_tokens: usage?.inputTokens ?? 0,
    output_tokens: usage?.outputTokens ?? 0,
    failed_edits: (await readRolloutRecords(place)).filter(({ payload }) => isFailedEdit(asObject(payload))).length,
    repairs: countNotes({ notes }, "repair"),
    rejections: countNotes({ notes }, "rejection"),
  };
}

/** Codex's own records of a run's threads. Only they have each call with its result. */
export async function readRolloutRecords({ codexHome }: Place): Promise<JsonObject[]> {
  const records: JsonObject[] = [];
  for (const { path } of await listRollouts(codexHome)) {
    for await (const line of linesFromStart(path)) records.push(asObject(parseJson(line)));
  }
  return records;
}
