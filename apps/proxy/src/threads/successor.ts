// Before the first turn on a model with a smaller window, Codex asks the earlier model for a summary. Its request does
// not name the new one. Users switch because the earlier one cannot answer, so the thread would be stuck.
import { nameAtLogin } from "../providers/registry/login-target";
import { type Asked, recordOf } from "./known-threads";
import { checkLogin } from "./login-consent";
import { checkMove } from "./moves";

const SWITCH_REASONS = ["model_downshift", "comp_hash_changed"];

/** For a summary of the user's own thread, the model that they have switched it to. Throws as a turn on it would. */
export async function successorOf(asked: Asked): Promise<string | undefined> {
  const { request, registry } = asked;
  const { threadId, parentThreadId, forkedFrom } = request.metadata;
  if (!request.compaction || request.role || parentThreadId) return undefined;
  const isOther = (name: string | undefined): boolean =>
    name !== undefined && nameAtLogin(registry, name) !== nameAtLogin(registry, request.model);
  const name = [(await recordOf(asked, threadId))?.model, reopenedOn(asked)].find(isOther);
  if (!name) return undefined;
  await checkLogin(asked, threadId, name);
  await checkMove(asked, threadId, name, forkedFrom);
  return nameAtLogin(registry, name);
}

/** The model that the launch named for this thread, which Codex may not have recorded yet. */
function reopenedOn({ request, startModel, mayBeUnchosen }: Asked): string | undefined {
  const { threadId, forkedFrom, summaryReason } = request.metadata;
  const model = SWITCH_REASONS.includes(summaryReason) ? startModel?.() : undefined;
  return model && [threadId, forkedFrom].some((id) => id && mayBeUnchosen?.(id, model) === false) ? model : undefined;
}
