import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { homeWith } from "../testing/home";
import { answer, writeRollout } from "../testing/rollouts";
import { readLineage } from "./lineage";
import { retellSummary } from "./sealed-history";

const event = (payload) => ({ type: "event_msg", payload });
const turn = (message) => [event({ type: "task_started" }), event({ type: "user_message", message })];
const result = (output) => ({ type: "response_item", payload: { type: "function_call_output", output } });
const SUMMARY = {
  type: "compacted",
  payload: { replacement_history: [{ type: "compaction", encrypted_content: "S" }] },
};

async function retell(records, size) {
  const [home, id] = [homeWith().CODEX_HOME, randomUUID()];
  writeRollout(home, id, [...records, SUMMARY, ...turn("After the summary.")]);
  return (await retellSummary(await readLineage(home, id), "S", size)).split("\n\n");
}

test("old tool results are left out before any message", async () => {
  const records = [...turn("Count."), result("old ".repeat(20)), result("new"), answer("Seven.")];
  const [heading, ...entries] = await retell(records, 60);
  expect(heading).toContain("1 older entries did not fit");
  expect(entries).toEqual(["User: Count.", "Tool result: new", "Assistant: Seven."]);
});

test("a long entry keeps both ends, in whole characters", async () => {
  const [, entry] = await retell([result(`a${"🐦".repeat(5000)}z`)], 10_000);
  expect(entry).toMatch(/^Tool result: a(🐦){499} \[…\] (🐦){499}z$/u);
});

test("a turn that the user took back is not retold", async () => {
  const records = [...turn("Kept."), ...turn("Undone."), answer(), event({ type: "thread_rolled_back", num_turns: 1 })];
  expect((await retell(records, 1000)).slice(1)).toEqual(["User: Kept."]);
});
