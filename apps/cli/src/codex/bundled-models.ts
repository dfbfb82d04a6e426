import type { JsonObject } from "@dragoman/core";
import { asObject, asObjects, parseJson } from "@dragoman/core/internal";
import { fingerprint, readAnswer, saveAnswer } from "./answer-cache";
import { findCodex } from "./find";
import { readCodexOutput } from "./read-output";

const CACHE_FILE = "codex-models.json";

/** The catalog entries inside the installed Codex. They are kept until that program changes, or for good if it is gone. */
export async function readBundledModels(env: NodeJS.ProcessEnv): Promise<JsonObject[]> {
  const saved = await readAnswer(CACHE_FILE, env);
  try {
    const codex = await findCodex(env);
    const source = await fingerprint(codex);
    if (saved.source === source && Array.isArray(saved.models)) return asObjects(saved.models);
    const output = await readCodexOutput(codex, ["debug", "models", "--bundled"], env);
    const models = asObjects(asObject(parseJson(output)).models);
    if (models.length > 0) saveAnswer(CACHE_FILE, { source, models }, env);
    return models;
  } catch {
    // Without them, OpenAI's models get our own entries.
    return asObjects(saved.models);
  }
}
