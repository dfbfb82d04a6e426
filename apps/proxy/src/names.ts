// The names of providers and models, for a shell's completion, which cannot wait for the server's code to load.
export { readModelNames } from "./providers/registry/model-names";
export { ENGINE_PRESETS } from "./providers/search-engine";
