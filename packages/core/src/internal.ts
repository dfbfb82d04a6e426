// Shared with Dragoman's own proxy and CLI. Any release may change these.
export { adoptEntry } from "./codex/catalog-entry";
export { parseJson } from "./json/parse";
export { asArray, asCount, asObject, asObjects, asString, isObject, own } from "./json/values";
export { isEffort } from "./providers/profile";
export { oneLine } from "./turn/failure";
