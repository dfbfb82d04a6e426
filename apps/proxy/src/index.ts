export type { Provider } from "./registry/provider";
export { loadRegistry, Registry, type Target } from "./registry/registry";
export { type ProxyOptions, type RunningProxy, startProxy } from "./server/start-proxy";
export * from "./setup";
export type { Trace } from "./traces/trace";
