import { codexHome, configuredNames, didYouMean, findUnlisted, type Registry, readAgentFiles } from "@dragoman/proxy";
import type { ConfiguredModel } from "../launch/configured-model";
import { type Finding, warning } from "./finding";

const AREA = "Model";

/** The models in the files of Codex's agents, for the current folder. */
export function agentModels({ env }: Registry): Required<ConfiguredModel>[] {
  const { users, projects } = readAgentFiles(codexHome(env), process.cwd());
  return [...users, ...projects].filter(({ model }) => model !== "");
}

/** A model that is not listed may still work, so these are warnings. */
export function examineSpelling(registry: Registry, inFiles: readonly ConfiguredModel[]): Finding[] {
  const routes = Object.keys(registry.config.routes ?? {});
  const named = [
    ...configuredNames(registry),
    ...inFiles.flatMap(({ model, path }) => (path ? { name: model, place: path } : [])),
  ];
  const distinct = new Map(named.map((each) => [`${each.place} ${each.name}`, each]));
  return [...distinct.values()].flatMap(({ name, place }) => {
    if (place === "subagents_may_use" && registry.providers.has(name.toLowerCase())) return [];
    const nearRoute = registry.isOurName(name) ? "" : didYouMean(name, routes);
    if (nearRoute) return warning(AREA, `${place} names ${name}, which is not a route.`, nearRoute.trim());
    const unlisted = findUnlisted(name, registry);
    if (!unlisted) return [];
    const fix = unlisted.meant ? `Did you mean "${unlisted.meant}"?` : "Look it up with `dragoman models`.";
    const message = `${place} names ${name}, which its provider is not known to have.`;
    return warning(AREA, message, `${fix} If the name is right, give the model a table in the config.`);
  });
}
