export { challengeProof, type ProxyStatus } from "./challenge";
export { codexHome, readStoredLogin } from "./codex-login";
export { readKeys, storeKeys } from "./keys";
export { type DragomanPaths, dragomanPaths, type Environment } from "./paths";
export { readText } from "./read-text";
export { hasCode, SetupError } from "./setup-error";
export { loadToken, newToken } from "./token";
