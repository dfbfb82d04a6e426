import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  type CodexVersion,
  createCodex,
  fakeModel,
  type Responder,
  type ScriptedCall,
  startFakeProvider,
} from "../../packages/fixtures/src";
import { TOKEN } from "../processes/built-proxy";
import { middleOf } from "./client";
import { dragoman, start } from "./subjects";

export const EDIT_MEASURES = ["A patch, ms", "An edit, ms", "Added, ms", "The first edit, ms"];

const LINES = 10_000;
const PAIRS = 21;
const FILE = "large.ts";

const lineAt = (line: number, value: string): string => `export const limit${line} = Math.max(${line}, ${value});`;
/** Near the end, where the search for an earlier match takes longest. */
const lineOf = (step: number): number => LINES - 10 * (step + 1);

/** The same change of one line, as `edit` at even steps and as a patch at odd ones. */
function callAt(step: number): ScriptedCall {
  const [old_string, new_string] = ["1024", "2048"].map((value) => lineAt(lineOf(step), value));
  if (step % 2 === 0) return { name: "edit", arguments: { file_path: FILE, old_string, new_string } };
  const input = `*** Begin Patch\n*** Update File: ${FILE}\n@@\n-${old_string}\n+${new_string}\n*** End Patch`;
  return { name: "apply_patch", arguments: { input } };
}

function fileAfter(steps: number): string {
  const changed = new Set(Array.from({ length: steps }, (_, step) => lineOf(step)));
  return Array.from({ length: LINES }, (_, line) => `${lineAt(line, changed.has(line) ? "2048" : "1024")}\n`).join("");
}

/** How long a step that changes a large file takes with the real Codex, from one request to the provider to the next. */
export async function measureEdit(version: CodexVersion): Promise<number[]> {
  const steps = 2 * PAIRS + 2;
  const askedAt: number[] = [];
  const model: Responder = () => {
    const step = askedAt.push(performance.now()) - 1;
    return step < steps ? { calls: [callAt(step)] } : { text: "Done." };
  };
  const provider = await startFakeProvider(model);
  const proxy = await start(dragoman, provider.baseUrl("chat"), "chat");
  const catalog = { tool_mode: "code_mode" };
  const codex = createCodex({
    version,
    baseUrl: `${proxy.url}/v1`,
    token: TOKEN,
    models: [fakeModel("chat")],
    catalog,
  });
  try {
    const path = join(codex.workspace, FILE);
    writeFileSync(path, fileAfter(0));
    const { failure } = await codex.exec("Raise the limits.");
    if (readFileSync(path, "utf8") !== fileAfter(steps)) throw new Error(`Not every change landed. ${failure ?? ""}`);
  } finally {
    await Promise.all([codex.close(), proxy.stop(), provider.close()]);
  }
  const [first = 0, , ...later] = askedAt.slice(1).map((time, step) => time - (askedAt[step] ?? 0));
  const [edit = 0, patch = 0] = [0, 1].map((kind) => middleOf(later.filter((_, step) => step % 2 === kind)));
  return [patch, edit, edit - patch, first];
}
