// Codex may reopen a thread on the model in its config, and its request does not say that the user never chose it.
import { isAtLeast, readCodexProgram } from "@dragoman/core/internal";
import { Failure } from "@dragoman/core/model";
import { projectFileNaming, readCodexSettings } from "../home/codex-settings";
import { nameAtLogin } from "../providers/registry/login-target";
import { staysWith } from "../providers/registry/reach";
import { type Asked, recordOf } from "./known-threads";
import { isPlainThread, readLineage } from "./lineage";
import type { ThreadState } from "./read-rollout";

/** The App restores a thread's own model. */
const REOPENING_CLIENTS = ["codex-tui", "codex_exec"];
/** An earlier Codex reopens a fork on the model of its original. */
const KEEPS_FORKS_MODEL = [0, 177];

/** The model that the user last sent a thread to: by `/model`, or by a turn that was answered. */
export function sentTo(state: ThreadState | undefined): string | undefined {
  return state?.picked ?? state?.lastAnswered;
}

/** Throws if `name` would take a thread to a provider that the user did not choose for it, however often it is sent. */
export async function checkMove(asked: Asked, id: string, name: string, forkedFrom = ""): Promise<void> {
  const { request, registry, served, user, mayBeUnchosen } = asked;
  const model = nameAtLogin(registry, name);
  if (!mayBeUnchosen || served.modelOf(id, user) === model) return;
  if (!REOPENING_CLIENTS.includes(request.metadata.client)) return checkCopy(asked, id, name);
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

/** An imported thread may come with the name that its model had at another provider, which means something else here. */
async function checkCopy(asked: Asked, id: string, name: string): Promise<void> {
  const { request, registry, codexHome } = asked;
  if (!codexHome || isAtLeast(readCodexProgram(request.headers).version, KEEPS_FORKS_MODEL)) return;
  const [copy, original] = await readLineage(codexHome, id);
  if (!copy || !original || isPlainThread(copy) || !isPlainThread(original)) return;
  const staysWithOpenAi = original.provider === "openai" && nameAtLogin(registry, name) !== name;
  if (staysWithOpenAi || hasOwnAnswer(id, await recordOf(asked, id))) return;
  if ((await recordOf(asked, original.id))?.lastAsked !== name) return;
  const fix = `pick a model of another name for this thread, or run \`dragoman codex resume ${id} -m MODEL\``;
  throw new Failure("thread_moved", `${name} was its model at ${original.provider}`, { fix });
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
