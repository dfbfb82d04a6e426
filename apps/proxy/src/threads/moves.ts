// Codex may reopen a thread on the model in its config, and its request does not say that the user never chose it.
import { Failure } from "@dragoman/core/model";
import { projectFileNaming, readCodexSettings } from "../home/codex-settings";
import { nameAtLogin } from "../providers/registry/login-target";
import { staysWith } from "../providers/registry/reach";
import { type Asked, recordOf } from "./known-threads";
import { readLineage } from "./lineage";
import type { ThreadState } from "./read-rollout";

/** The App restores a thread's own model. */
const REOPENING_CLIENTS = ["codex-tui", "codex_exec"];

/** The model that the user last sent a thread to: by `/model`, or by a turn that was answered. */
export function sentTo(state: ThreadState | undefined): string | undefined {
  return state?.picked ?? state?.lastAnswered;
}

/** Throws if `name` would take a thread to a provider that the user did not choose for it, however often it is sent. */
export async function checkMove(asked: Asked, id: string, name: string, forkedFrom = ""): Promise<void> {
  const { request, registry, served, user, mayBeUnchosen } = asked;
  const model = nameAtLogin(registry, name);
  if (!mayBeUnchosen || !REOPENING_CLIENTS.includes(request.metadata.client)) return;
  if (served.modelOf(id, user) === model) return;
  const own = await recordOf(asked, id);
  const parentId = hasOwnAnswer(id, own) ? "" : forkedFrom || (await recordedParent(asked, id));
  const parent = await recordOf(asked, parentId);
  const state = own ?? parent;
  const before = sentTo(state);
  // After a switch, Codex has the earlier model compact the thread.
  const chosen = [before, sentTo(parent), request.compaction && state?.lastAnswered];
  if (!before || chosen.some((each) => each && staysWith(each, model, registry))) return;
  const isNamed = [id, parentId].some((each) => each && !mayBeUnchosen(each, name));
  if (isNamed && !isDefaultThere(asked, name, state?.folder)) return;
  throw new Failure("thread_moved", `thread ${id} was on ${before}, and is now on ${model}`);
}

/** Until it has, a fork may go where its parent may. The ids of threads and turns begin with the time. */
function hasOwnAnswer(id: string, { lastAnswered, answeredTurn }: ThreadState = {}): boolean {
  return lastAnswered !== undefined && (!answeredTurn || answeredTurn > id);
}

/** A side request does not say what its thread was forked from. */
async function recordedParent({ codexHome }: Asked, id: string): Promise<string> {
  const [thread] = codexHome ? await readLineage(codexHome, id) : [];
  return thread?.forkedFrom ?? "";
}

/** Plain `codex` also takes a model from a project's file, or from the catalog if no file names one. */
function isDefaultThere({ codexHome, startModel, registry }: Asked, name: string, folder: string | undefined): boolean {
  if (!codexHome || startModel) return false;
  if (folder && projectFileNaming(name, folder, codexHome)) return true;
  return name === (readCodexSettings(codexHome).model ?? registry.defaultModel);
}
