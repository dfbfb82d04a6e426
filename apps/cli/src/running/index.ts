export { findRunningProxies } from "./find-running-proxies";
export { askStatus, challenge, loopbackUrl } from "./listener";
export type { ProxyRecord } from "./records";
