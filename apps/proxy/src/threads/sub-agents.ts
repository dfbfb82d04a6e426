import { type AgentModels, readFolders } from "@dragoman/core/internal";
import { Failure } from "@dragoman/core/model";
import { readAgentFiles } from "../home/agent-models";
import { nameAtLogin, namesFoundLogin } from "../providers/registry/login-target";
import { onlyChoice, staysWith } from "../providers/registry/reach";
import { type Asked, recordOf } from "./known-threads";

/** As many as Codex lists. */
const MOST_OFFERED = 5;

/** The models that the sub-agents of a thread on `threadModel` may use, at any depth. */
export function agentModelsFor({ request, registry, codexHome }: Asked, threadModel: string | undefined): AgentModels {
  const { roles, subagents_may_use: allowed = [] } = registry.config;
  let inFiles: string[] | undefined;
  const namedInFiles = (): string[] => {
    if (!codexHome) return [];
    const { users, projects } = readAgentFiles(codexHome, readFolders(request.input).at(-1));
    const files = [...users, ...projects.filter(({ model }) => !namesFoundLogin(model, registry))];
    return files.map(({ model }) => model).filter((name) => registry.isOurName(name));
  };
  const allows = (name: string): boolean => {
    if (roles?.subagent) return name === roles.subagent;
    if (registry.tryResolve(name).length === 0) return false;
    if (staysWith(threadModel, name, registry, allowed)) return true;
    inFiles ??= namedInFiles();
    return staysWith(threadModel, name, registry, [...allowed, ...inFiles]);
  };
  const offered = (): string[] => {
    const shown = registry.picks.filter(({ isHidden }) => !isHidden).map(({ slug }) => slug);
    const usable = shown.filter(allows);
    // Each provider's best comes first, so that one long list does not crowd out the others.
    const leads = usable.filter((name, at) => name.split("/")[0] !== usable[at - 1]?.split("/")[0]);
    return roles?.subagent ? [roles.subagent] : [...new Set([...leads, ...usable.slice(0, MOST_OFFERED)])];
  };
  return { allows, offered };
}

/** The model of the running turn in the user's own thread. */
export async function rootModel(asked: Asked): Promise<string | undefined> {
  const { request, registry, served, user } = asked;
  const { rootThreadId } = request.metadata;
  const model = served.modelOf(rootThreadId, user) ?? (await recordOf(asked, rootThreadId))?.lastAnswered;
  return model ? nameAtLogin(registry, model) : onlyChoice(registry);
}

/** The model that was asked for, if the user's thread is with its provider or the user's own config names it. */
export async function modelOfSubagent(asked: Asked): Promise<string> {
  const { request, registry } = asked;
  if (registry.config.roles?.subagent) return registry.config.roles.subagent;
  registry.resolve(request.model);
  const threadModel = await rootModel(asked);
  if (registry.usableProviders.length === 1 || agentModelsFor(asked, threadModel).allows(request.model)) {
    return request.model;
  }
  const line = `subagents_may_use = ${JSON.stringify([...(registry.config.subagents_may_use ?? []), request.model])}`;
  const where = threadModel ? `the thread is on ${threadModel}` : "this proxy has not served the thread";
  throw new Failure("subagent_not_allowed", `${where}, so ${request.model} needs the line ${line}`);
}
