// Codex gives some side requests one of OpenAI's names, whatever their thread is on. Others name no thread.
import { Failure } from "@dragoman/core/model";
import { nameAtLogin, namesFoundLogin } from "../providers/registry/login-target";
import { onlyChoice, staysWith } from "../providers/registry/reach";
import { type Asked, recordOf } from "./known-threads";
import { isPlainThread, lastPlainModel, readLineage } from "./lineage";
import { listThreads } from "./list-threads";
import { checkLogin } from "./login-consent";
import { checkMove } from "./moves";

/** Other threads may have been written to since the user's message. */
const MOST_THREADS_READ = 10;

/** The model that the request's thread is on. */
export async function modelOfThread(asked: Asked): Promise<string> {
  const { request, registry, served, user, startModel } = asked;
  const { rootThreadId: id, parentThreadId } = request.metadata;
  const ofSubagent = parentThreadId === id ? undefined : served.modelOf(parentThreadId, user);
  if (ofSubagent) return ofSubagent;
  const recorded = (await recordOf(asked, id))?.model;
  if (recorded && registry.isOurName(recorded)) {
    await checkLogin(asked, id, recorded);
    await checkMove(asked, id, recorded);
    return recorded;
  }
  const known = served.modelOf(id, user) ?? (await modelAtLogin(asked, id));
  if (known) return known;
  // This is the user's own choice of a model, and that never falls to a default.
  if (request.compaction && !request.role) return request.model;
  // A title's thread need not be the one that the launch began with.
  return (request.role !== "title" && startModel?.()) || withOnlyProvider(asked);
}

/** A shared proxy that has restarted meets threads that it served under a bare name. */
async function modelAtLogin(asked: Asked, id: string): Promise<string | undefined> {
  const { codexHome, startModel, registry } = asked;
  const { model, lastAnswered } = (await recordOf(asked, id)) ?? {};
  if (!codexHome || startModel || !model || model !== lastAnswered) return undefined;
  const [start] = await readLineage(codexHome, id);
  // A fork's record may be its parent's, whose answers another provider gave.
  const isOurs = start && !isPlainThread(start) && !start.forkedFrom;
  return isOurs && nameAtLogin(registry, model) !== model ? nameAtLogin(registry, model) : undefined;
}

/** Codex may compact a fork with the model that plain Codex had it on, which is the one that the user is leaving. */
export async function heirOfPlainModel(asked: Asked): Promise<string | undefined> {
  const { request, codexHome, startModel, served, user } = asked;
  const { threadId, model } = request;
  if (!codexHome || !startModel || !threadId || served.modelOf(threadId, user)) return undefined;
  if ((await lastPlainModel(codexHome, threadId)) !== model) return undefined;
  const recorded = (await recordOf(asked, threadId))?.model;
  return recorded === model ? startModel() : recorded;
}

/** The model that Codex named, unless a project or a reopening put the thread there. */
export async function modelAsNamed(asked: Asked): Promise<string> {
  const { model, metadata } = asked.request;
  await checkLogin(asked, metadata.rootThreadId, model);
  const isThreadsModel = (await recordOf(asked, metadata.rootThreadId))?.model === model;
  if (isThreadsModel) await checkMove(asked, metadata.rootThreadId, model);
  return model;
}

/** The terminal UI's title or recap quotes a thread and has its model's name, so it goes only where that may go. */
export async function modelOfErrand(asked: Asked): Promise<string> {
  const { request, registry } = asked;
  const id = await lastThreadOn(asked, request.model);
  const model = nameAtLogin(registry, request.model);
  if (!registry.isOurName(model)) return withOnlyProvider(asked);
  if (!id && (model !== request.model || namesFoundLogin(model, registry))) throw unknownThread(asked);
  await checkLogin(asked, id, request.model);
  await checkMove(asked, id, request.model);
  return model;
}

/** Of the user's threads that Codex has recorded on this model, the one that was entered last. */
async function lastThreadOn(asked: Asked, model: string): Promise<string> {
  let last = { id: "", enteredAt: -1 };
  let read = 0;
  for await (const { id, source, model: own } of asked.codexHome ? listThreads(asked.codexHome) : []) {
    if (!source) continue;
    const enteredAt = own === model ? (await recordOf(asked, id))?.enteredAt || 0 : -1;
    if (enteredAt > last.enteredAt) last = { id, enteredAt };
    if (++read === MOST_THREADS_READ) break;
  }
  return last.id;
}

/** The model for a request whose thread is unknown, if every thread that it may belong to is with one provider. */
function withOnlyProvider(asked: Asked): string {
  const { request, registry, served, user } = asked;
  const [latest, ...others] = request.role === "title" ? served.modelsOf(user) : [];
  if (latest && others.every((each) => staysWith(each, latest, registry))) return latest;
  // With a login, the thread may be on it or beside it.
  const model = nameAtLogin(registry, request.model) === request.model && onlyChoice(registry);
  if (!model) throw unknownThread(asked);
  return model;
}

function unknownThread({ request }: Asked): Failure {
  return new Failure("unknown_thread", `Codex asked for ${request.model}`);
}
