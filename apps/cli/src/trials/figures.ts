import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { asObject, isFailedEdit, parseJson } from "@dragoman/core/internal";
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
    failed_edits: await countFailedEdits(place),
    repairs: countNotes({ notes }, "repair"),
    rejections: countNotes({ notes }, "rejection"),
  };
}

/** Only Codex's own record of the thread has each call's result. */
async function countFailedEdits({ codexHome }: Place): Promise<number> {
  const names = (await readdir(codexHome, { recursive: true })).filter((name) => /rollout-.*\.jsonl$/.test(name));
  const rollouts = await Promise.all(names.map((name) => readFile(join(codexHome, name), "utf8")));
  const lines = rollouts.flatMap((text) => text.split("\n"));
  return lines.filter((line) => isFailedEdit(asObject(asObject(parseJson(line)).payload))).length;
}
