// Dragoman's home: its paths and its token. Keys and config are left out, because reading them loads zod.
export { challengeProof, type ProxyStatus } from "./challenge";
export { codexHome, readStoredLogin } from "./codex-login";
export { isAlive } from "./is-alive";
export { removeLeftovers } from "./leftovers";
export { type DragomanPaths, dragomanPaths, type Environment } from "./paths";
export { type ProjectFolder, projectFolders } from "./project-trust";
export { listFolder, readLoosely, readText, realPath } from "./read-files";
export { type FileContent, linkTarget, replaceFile, replaceFiles, saveCache } from "./replace-file";
export { hasCode, SetupError } from "./setup-error";
export { loadToken, newToken } from "./token";
export { isSameVariable, namesVariable, withVariables } from "./variables";
