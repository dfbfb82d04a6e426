// Codex draws a memory from each earlier thread, merges them all in one job, and shows the result to every new thread.
// Each step may go only to a provider that has had those threads, or that the user's config names.
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { asObject, asObjects, asString } from "@dragoman/core/internal";
import { Failure } from "@dragoman/core/model";
import { readCodexSettings } from "../home/codex-settings";
import { nameAtLogin, namesFoundLogin } from "../providers/registry/login-target";
import { onlyChoice, staysWith } from "../providers/registry/reach";
import type { Asked } from "./known-threads";
import { isPlainThread, readLineage } from "./lineage";
import { readThreadStart, readThreadState } from "./read-rollout";
import { listRollouts, threadIdIn } from "./rollout-files";

const SOURCE_THREAD = /thread_id\W{1,3}([\da-f-]{36})/g;

/** Whether the name comes from `[memories]` in Codex's config. Only the user's own file may name a found login. */
export function isNamedForMemories({ request: { model }, registry, codexHome }: Asked): boolean {
  if (!namesFoundLogin(model, registry)) return registry.isOurName(model);
  return codexHome !== undefined && Object.values(asObject(readCodexSettings(codexHome).memories)).includes(model);
}

/** The model that answered in the thread that a memory is drawn from. Codex names that thread by its rollout's path. */
export async function modelToDraw(asked: Asked): Promise<string> {
  const { request, served, user, codexHome } = asked;
  const [part] = asObjects(request.input.findLast((item) => item.role === "user")?.content);
  const id = threadIdIn(/^- rollout_path: (.*)$/m.exec(asString(part?.text))?.[1] ?? "") ?? "";
  await served.catchUp(user, id);
  const model = served.modelOf(id, user) ?? (await modelsOfThreads(asked, [id]))[0];
  const [thread] = codexHome ? await readLineage(codexHome, id) : [];
  if (thread && isPlainThread(thread)) throw new Failure("unknown_thread", "plain Codex made it");
  if (!model) throw new Failure("unknown_thread", "a memory would be drawn from it");
  return model;
}

/** A model that may read all the memories: that of the user's latest turn if it may. */
export async function modelToMerge(asked: Asked): Promise<string> {
  const { registry, served, user, startModel } = asked;
  const sources = await readSources(asked);
  // A login that was only found works only while the user has a thread on it.
  const earlier = sources.filter((name) => !namesFoundLogin(name ?? "", registry));
  const choices = [...served.modelsOf(user), startModel?.(), ...earlier];
  const model = choices.find((name) => name && registry.tryResolve(name).length > 0 && mayRead(asked, name, sources));
  if (model) return model;
  throw new Failure("memories_not_allowed", sources.map((name) => name ?? "an unknown model").join(", "));
}

/** Whether a model may read memories that were drawn from threads on the models in `sources`. */
export function mayRead({ registry, codexHome }: Asked, model: string, sources: (string | undefined)[]): boolean {
  const { memories_may_go_to: allowed = [], roles } = registry.config;
  // The provider that the user gave the merging has read them all.
  const inCodex = codexHome && asObject(readCodexSettings(codexHome).memories).consolidation_model;
  const merger = roles?.memory ?? asString(inCodex);
  const mergers = registry.tryResolve(merger).map(({ provider }) => provider.id);
  return sources.every((source) => staysWith(source, model, registry, [...allowed, ...mergers]));
}

/** The models of the threads that Codex's memory files name. One that cannot be known is `undefined`. */
export async function readSources(asked: Asked): Promise<(string | undefined)[]> {
  const ids = new Set<string>();
  const { codexHome: home } = asked;
  const list = (folder: string, recursive = false): Promise<string[]> =>
    readdir(folder, { recursive }).catch((): string[] => []);
  for (const folder of home ? (await list(home)).filter((name) => /^memories\w*$/.test(name)) : []) {
    const path = join(home ?? "", folder);
    for (const file of (await list(path, true)).filter((name) => name.endsWith(".md"))) {
      const text = await readFile(join(path, file), "utf8").catch(() => "");
      for (const [, id = ""] of text.matchAll(SOURCE_THREAD)) ids.add(id);
    }
  }
  return [...new Set(await modelsOfThreads(asked, ids.size > 0 ? [...ids] : [""]))];
}

/** A thread that has no record can have been only with the one provider, if there is just one. */
async function modelsOfThreads({ codexHome: home, registry }: Asked, ids: string[]): Promise<(string | undefined)[]> {
  const files = home ? [...(await listRollouts(home)), ...(await listRollouts(home, "archived_sessions"))] : [];
  const models: (string | undefined)[] = [];
  for (const id of ids) {
    const path = files.find(({ threadId }) => threadId === id)?.path;
    const read = path && (await Promise.all([readThreadStart(path), readThreadState(path)]).catch(() => undefined));
    if (!read) {
      models.push(onlyChoice(registry));
      continue;
    }
    const [start, { lastAnswered = "" }] = read;
    const model = nameAtLogin(registry, lastAnswered);
    // In plain Codex a name may look like one of ours, as a gateway's `deepseek/…` does.
    const isKnown = isPlainThread(start) ? start.provider === "openai" && model !== lastAnswered : true;
    models.push(isKnown && registry.isOurName(model) ? model : undefined);
  }
  return models;
}
