// Codex may reopen a thread on the model in its config, and its request does not say that the user never chose it.
import { Failure } from "@dragoman/core/model";
import { projectFileNaming, readCodexSettings } from "../home/codex-settings";
import { nameAtLogin } from "../providers/registry/login-target";
import { staysWith } from "../providers/registry/reach";
import { type Asked, recordOf } from "./known-threads";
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
  const state = (await recordOf(asked, id)) ?? (await recordOf(asked, forkedFrom));
  const before = sentTo(state);
  if (!before || staysWith(before, model, registry)) return;
  const isNamed = [id, forkedFrom].some((each) => each && !mayBeUnchosen(each, name));
  if (isNamed && !isDefaultThere(asked, name, state?.folder)) return;
  throw new Failure("thread_moved", `thread ${id} was on ${before}, and is now on ${model}`);
}

/** Plain `codex` also takes a model from a project's file, or from the catalog if no file names one. */
function isDefaultThere({ codexHome, startModel, registry }: Asked, name: string, folder: string | undefined): boolean {
  if (!codexHome || startModel) return false;
  if (folder && projectFileNaming(name, folder, codexHome)) return true;
  return name === (readCodexSettings(codexHome).model ?? registry.defaultModel);
}
