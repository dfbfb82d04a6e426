import { Failure } from "@dragoman/core/model";
import { expect, test } from "vitest";
import { Recorder } from "./recorder";
import { TraceStore } from "./trace-store";

const newBodies = () => ({ request: Buffer.from("{}"), headers: {}, profiles: [], exchanges: [] });
const repair = (length) => ({ kind: "repair", message: "Repaired.", before: "a".repeat(length), after: "b" });

test("long notes are kept whole up to a limit for the turn, and each cut is said", () => {
  const recorder = new Recorder("id", undefined, newBodies());
  for (const length of [10, 900_000, 900_000, 900_000]) recorder.note(repair(length));
  const { notes, characters } = recorder.bodies.whole;
  expect(Object.keys(notes)).toEqual(["1", "2", "3"]);
  expect(notes[1].before).toBe("a".repeat(900_000));
  expect(notes[2].before).toMatch(/a… \(800,001 more characters were not kept\)$/);
  expect(characters).toBeLessThan(1_010_000);
  expect(recorder.trace.notes[1].before).toMatch(/^a{4000}… \(896,000 more/);
});

test("whole texts count against the budget", () => {
  const store = new TraceStore(300_000);
  const recorders = ["first", "second"].map((id) => new Recorder(id, undefined, newBodies()));
  for (const recorder of recorders) {
    store.open(recorder);
    recorder.note(repair(100_000));
    recorder.finish({ status: "completed" });
    store.close(recorder);
  }
  expect(recorders.map(({ bodies }) => Boolean(bodies))).toEqual([false, true]);
});

test("without bodies, a long error is marked as shortened and its end is not kept", () => {
  const recorder = new Recorder("id", undefined, undefined);
  recorder.finish({ status: "failed", failure: new Failure("rate_limited", `${"word ".repeat(200)}marzipan`) });
  expect(recorder.trace.error.isShortened).toBe(true);
  expect(JSON.stringify(recorder)).not.toContain("marzipan");
});

test("notes beyond the limit are counted", () => {
  const recorder = new Recorder("id", undefined, undefined);
  for (let made = 0; made < 203; made++) recorder.note(repair(1));
  expect([recorder.trace.notes.length, recorder.trace.notesLeftOut]).toEqual([200, 3]);
});

test.each(["repair", "rejection", "dropped"])("without bodies, a %s note keeps none of the model's text", (kind) => {
  const recorder = new Recorder("id", undefined, undefined);
  recorder.note({ kind, message: "Changed.", before: "marzipan" });
  expect(JSON.stringify(recorder.trace.notes)).toBe(JSON.stringify([{ kind, message: "Changed." }]));
});
