export { codexHome, readStoredLogin } from "./codex-login";
export { type DragomanPaths, dragomanPaths, type Environment } from "./paths";
export { SetupError } from "./setup-error";
export { loadToken } from "./token";
