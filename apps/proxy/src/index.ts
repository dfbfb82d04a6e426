export { contextWarning } from "./registry/catalog";
export { type LoadOptions, loadRegistry, refreshRegistry } from "./registry/load-registry";
export type { Provider } from "./registry/provider";
export type { Registry, Target } from "./registry/registry";
export { TOKEN_HEADER } from "./server/access";
export { DEFAULT_PORT, type ProxyOptions, type RunningProxy, startProxy } from "./server/start-proxy";
export * from "./setup";
export type { Trace } from "./traces/trace";
