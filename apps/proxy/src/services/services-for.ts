import type { CodexRequest, Profile, Services } from "@dragoman/core";
import { readTurnMetadata } from "@dragoman/core/internal";
import { describerFor } from "../providers/registry/describer";
import { picturesFor } from "../providers/registry/pictures-for";
import type { Registry, Target } from "../providers/registry/registry";
import { searchFor } from "./search/back-end";

/** `dragoman codex` has Codex send this when its `web_search` is `cached`. A turn's request does not say so. */
export const CACHED_SEARCH_HEADER = "x-dragoman-cached-search";

/** Says, for each of a thread's models, which of Codex's tools have something behind them. */
export function servicesFor(
  registry: Registry,
  targets: readonly Target[],
  headers: CodexRequest["headers"],
): (profile: Profile) => Services {
  const backEnd = searchFor(registry, targets);
  const mayBeLive = !forbidsLiveAccess(headers);
  const search = backEnd !== undefined && (mayBeLive || !backEnd.needsLiveAccess);
  const pages = backEnd?.readsPages === true && mayBeLive;
  const pictures = picturesFor(registry, targets) !== undefined;
  return ({ provider, model }) => {
    // By the model's own profile, so that a cure does not change the tools and spoil the cache.
    const target = targets.find(({ profile }) => profile.provider === provider && profile.model === model);
    const sight = !target || target.profile.images || describerFor(registry, target) !== undefined;
    return { search, pages, pictures, sight };
  };
}

/** Outside a sandbox, Codex may make cached search live. */
function forbidsLiveAccess(headers: CodexRequest["headers"]): boolean {
  if (!headers[CACHED_SEARCH_HEADER]) return false;
  return /seccomp|seatbelt|windows/.test(readTurnMetadata(headers).sandbox);
}
