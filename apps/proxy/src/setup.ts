// Dragoman's home, with the stored keys of providers and search engines.
export * from "./home";
export { type KeyChanges, keysFile, readKeys, storeKeys } from "./home/keys";
export { asListed, didYouMean } from "./home/nearest-name";
export { deletePin } from "./home/pins";
export { findProgram } from "./programs/find-program";
export { headerKeyName, isHeaderKeyName } from "./providers/custom-headers";
export {
  ENGINE_PRESETS,
  type EngineId,
  engineKeyName,
  findEngine,
  isEngineId,
  type SearchEngine,
} from "./providers/search-engine";
