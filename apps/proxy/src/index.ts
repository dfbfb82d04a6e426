export { readAgentFiles } from "./home/agent-models";
export { parseConfig, readConfig } from "./home/config/read-config";
export { readTokens } from "./home/config/read-tokens";
export { readStoreUrl } from "./home/config/store-url";
export { findTokenEntries } from "./home/config/token-lines";
export type { Trace } from "./observe/traces/trace";
export { isLoopback, readBaseUrl } from "./providers/base-url";
export { lookUpById } from "./providers/by-id/look-up";
export { isNamedById, noticesById, pendingIds } from "./providers/by-id/named-providers";
export { presetAddress, urlParts } from "./providers/cloud";
export { createProvider } from "./providers/find-providers";
export { isFoundLogin } from "./providers/found-login";
export { bearsSignature, type Probe, probeProvider } from "./providers/probe";
export {
  isProviderName,
  keyVariableOf,
  type Provider,
  type Sources,
  urlVariableOf,
} from "./providers/provider";
export { isSmallestGuessed, smallestContext } from "./providers/registry/catalog";
export { checkContext, contextWarning } from "./providers/registry/check-context";
export { configuredNames, findUnlisted } from "./providers/registry/configured-names";
export { undescribed, waitForDatabase } from "./providers/registry/describe-registry";
export { describerFor } from "./providers/registry/describer";
export { brokenFallbacks, withFallbacks } from "./providers/registry/fallbacks";
export { heldKeys } from "./providers/registry/held-keys";
export {
  emptyRegistry,
  type LoadOptions,
  loadRegistry,
  readSources,
  refreshRegistry,
} from "./providers/registry/load-registry";
export { nameAtLogin, namesFoundLogin } from "./providers/registry/login-target";
export { picturesFor } from "./providers/registry/pictures-for";
export { describePrice } from "./providers/registry/pricing";
export { staysWith } from "./providers/registry/reach";
export type { Registry, Target } from "./providers/registry/registry";
export { UNCHOSEN_MODEL } from "./providers/registry/resolver";
export { waitForServers } from "./providers/registry/wait-for-servers";
export { TOKEN_HEADER, tokenDigest } from "./server/access";
export { DEFAULT_PORT, type ProxyOptions, type RunningProxy, startProxy } from "./server/start-proxy";
export { findVariableError } from "./server/variable-error";
export { type SearchBackEnd, searchFor } from "./services/search/back-end";
export { probeEngine } from "./services/search/probe-engine";
export { CACHED_SEARCH_HEADER } from "./services/services-for";
export * from "./setup";
export { isUnpriced, unpricedNotices } from "./spending/unpriced";
export { Store } from "./store/store";
export type { ThreadOptions } from "./threads/known-threads";
export { type Ancestor, isPlainThread, lastPlainModel, readLineage } from "./threads/lineage";
export { type ListedThread, listThreads } from "./threads/list-threads";
export { sentTo } from "./threads/moves";
export { findThreadState } from "./threads/read-rollout";
export { linesFromStart, listRollouts } from "./threads/rollout-files";
export { findSealedParts, type SealedPart } from "./threads/sealed-history";
