// Codex does not say where it got a model's name. A project's file is the one source of a thread's model that is not
// the user, so it may bring a thread neither to a login that was only found, nor to any login by a bare name.
import { asString, readFolders } from "@dragoman/core/internal";
import { Failure } from "@dragoman/core/model";
import { projectFileNaming, readCodexSettings } from "../home/codex-settings";
import { isAtFoundLogin, nameAtLogin, namesFoundLogin } from "../providers/registry/login-target";
import { type Asked, recordOf } from "./known-threads";

/** Throws if `name` leads to the ChatGPT login, and the user did not send this thread there. */
export async function checkLogin(asked: Asked, threadId: string, name: string): Promise<void> {
  const { registry, served, user } = asked;
  const model = nameAtLogin(registry, name);
  if (model !== name && served.modelOf(threadId, user) !== model) await checkBareName(asked, threadId, name);
  if (model === name && namesFoundLogin(name, registry)) await checkFoundLogin(asked, threadId, name);
}

async function checkBareName(asked: Asked, threadId: string, name: string): Promise<void> {
  const { request, registry, codexHome } = asked;
  // Other clients read no project's file.
  if (!request.headers.originator && !threadId) return;
  const folders = codexHome ? await foldersOf(asked, threadId) : [];
  const file = codexHome && folders.map((folder) => projectFileNaming(name, folder, codexHome)).find(Boolean);
  if (folders.length > 0 && !file) return;
  const reason = file
    ? `is named in ${file}, and a project cannot send a thread to OpenAI`
    : "may come from a project's file";
  const advice = `to use your ChatGPT login, choose ${nameAtLogin(registry, name)}`;
  throw new Failure("unknown_model", `${name} ${reason}; ${advice}`);
}

async function checkFoundLogin(asked: Asked, threadId: string, model: string): Promise<void> {
  const { request, registry, served, user, codexHome, startModel } = asked;
  const isOnLogin = (name = ""): boolean => isAtFoundLogin(nameAtLogin(registry, name), registry);
  const servedOn = served.modelOf(threadId, user);
  if (!codexHome || isOnLogin(servedOn)) return;
  const answeredOn = (await recordOf(asked, threadId))?.lastAnswered;
  const own = readCodexSettings(codexHome);
  const isReview = request.metadata.job === "review";
  if (isOnLogin(answeredOn) || (isReview && own.review_model === model)) return;

  // A launch has no start model once the user has picked another.
  const isUsers = model === (startModel ? (startModel() ?? model) : nameAtLogin(registry, asString(own.model)));
  const opensLaunch = !servedOn && !answeredOn && startModel?.() === model;
  const keys = [...(isUsers ? [] : ["model"]), ...(isReview && !opensLaunch ? ["review_model"] : [])];
  const folders = await foldersOf(asked, threadId);
  const file = folders.map((folder) => projectFileNaming(model, folder, codexHome, keys)).find(Boolean);
  if (file) throw new Failure("login_not_chosen", `${model} is named in ${file}`);
}

/** A thread that is not recorded has no trace of its folders but the request. */
async function foldersOf(asked: Asked, threadId: string): Promise<string[]> {
  const recorded = (await recordOf(asked, threadId))?.folder;
  return [...new Set([...readFolders(asked.request.input), ...(recorded ? [recorded] : [])])];
}
