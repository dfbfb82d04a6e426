import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const turnOn = (model: string) => ({ type: "turn_context", payload: { model } });
export const switchTo = (model: string, more: object = {}) => ({
  type: "event_msg",
  payload: { type: "thread_settings_applied", thread_settings: { model, ...more } },
});
export const answer = (text = "Done.") => ({
  type: "response_item",
  payload: { type: "message", role: "assistant", content: [{ type: "output_text", text }] },
});

/** Writes a thread's record as Codex does, and returns its path. */
export function writeRollout(codexHome: string, id: string, records: object[], meta: object = {}) {
  const folder = join(codexHome, "sessions/2026/01/02");
  mkdirSync(folder, { recursive: true });
  const path = join(folder, `rollout-2026-01-02T03-04-05-${id}.jsonl`);
  const lines = [{ type: "session_meta", payload: { id, ...meta } }, ...records];
  writeFileSync(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  return path;
}

/** Writes what Codex drew from a thread, as it lies ready to be merged. */
export function writeMemory(codexHome: string, id: string) {
  const folder = join(codexHome, "memories_v2/rollout_summaries");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${id}.md`), `thread_id: ${id}\n\nAbout herons.\n`);
}
