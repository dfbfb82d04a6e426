import { PRESETS } from "@dragoman/core/model";
import { readConfig } from "../../home/config/read-config";
import { readKeys } from "../../home/keys";
import { dragomanPaths, type Environment } from "../../home/paths";
import { withPinnedPresets } from "../by-id/named-providers";
import { findProviders } from "../find-providers";
import { withFoundLogin } from "../found-login";
import { cannotCode, knownModels } from "../models/known-models";
import { readModelList } from "../models/model-cache";

/** The providers that are set up, and the routes and models that they give. It reads files and asks no server. */
export async function readModelNames(env: Environment): Promise<{ providers: string[]; models: string[] }> {
  const paths = dragomanPaths(env);
  const config = readConfig(paths.config);
  const sources = withPinnedPresets({ config, env, keys: readKeys(env), presets: PRESETS });
  const { default_model, routes = {}, favourites = [] } = config;
  const providers: string[] = [];
  const models = [...(default_model ? [default_model] : []), ...Object.keys(routes), ...favourites];
  for (const provider of withFoundLogin(findProviders(sources), sources)) {
    const list = config.discover === false ? undefined : await readModelList(paths.cache, provider);
    if (provider.foundBy === "port" && !list?.listed?.length) continue;
    providers.push(provider.id);
    if (!provider.isUsable) continue;
    // The provider's own list comes last, so that it decides.
    const facts = [...(list?.described ?? []), ...(list?.listed ?? [])].filter(
      ({ isUsable }) => isUsable !== undefined,
    );
    const usable = new Map(facts.map(({ id, isUsable }) => [id, isUsable]));
    const known = knownModels(provider, list, config).filter((id) => usable.get(id) !== false && !cannotCode(id));
    models.push(...[...Object.keys(provider.models), ...known].map((id) => `${provider.id}/${id}`));
  }
  return { providers, models };
}
