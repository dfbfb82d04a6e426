import { isDeepStrictEqual } from "node:util";
import { DRAGOMAN } from "../launch/profile";
import { type SettingPath, startsWith } from "../toml/setting-path";
import type { TomlEditor } from "../toml/toml-editor";
import type { Change } from "./install-record";
import { PROVIDER } from "./read-wiring";

/** Settings and the values that they should have. `undefined` takes one out of force. */
export type Wanted = [path: SettingPath, value: unknown][];

/** Whether a model's name means something only to Dragoman. */
export type IsOurs = (model: unknown) => boolean;

const MODEL_KEYS = ["model", "review_model"];

/** Makes the edits, and returns the record: the earlier one's originals are kept, so installing twice loses none. */
export function wireConfig(config: TomlEditor, wanted: Wanted, earlier: Change[], isOurs: IsOurs): Change[] {
  const changes = earlier.filter((change) => isInForce(config, change, isOurs));
  for (const [path, after] of wanted) {
    const before = config.get(path);
    if (isDeepStrictEqual(before, after)) continue;
    const known = changes.find((change) => isDeepStrictEqual(change.path, path));
    if (known) known.after = after;
    else changes.push({ path, before, after });
    if (after === undefined) config.setAside(path);
    else config.set(path, after);
  }
  return changes;
}

/** Undoes each change that the user has not since overruled. */
export function unwireConfig(config: TomlEditor, changes: Change[], isOurs: IsOurs): void {
  const wasWired = config.get(["model_provider"]) === DRAGOMAN;
  // Codex cannot open a thread whose provider has no table, so ours stays, unless it took the place of the user's own.
  const keepsProvider = changes.some(
    ({ path, before }) => isDeepStrictEqual(path, [...PROVIDER, "base_url"]) && !before,
  );
  const undone = changes.filter(
    (change) => isInForce(config, change, isOurs) && !(keepsProvider && startsWith(change.path, PROVIDER)),
  );
  for (const { path, before } of undone) {
    config.set(path, before);
    for (let depth = path.length - 1; depth > 0; depth--) config.removeIfEmpty(path.slice(0, depth));
  }
  // What follows matters when the record is lost, or the wiring was written by hand.
  if (!wasWired) return;
  if (config.get(["model_provider"]) === DRAGOMAN) config.set(["model_provider"], undefined);
  // Codex's own provider would refuse these. Another provider may well have names with a slash.
  if (config.get(["model_provider"]) !== undefined) return;
  for (const key of MODEL_KEYS) if (isOurs(config.get([key]))) config.set([key], undefined);
}

/** A model of ours that the user picked later stands in the place of the one that we wrote. */
function isInForce(config: TomlEditor, { path, after }: Change, isOurs: IsOurs): boolean {
  const value = config.get(path);
  const isOurPick = MODEL_KEYS.includes(path.join(".")) && config.get(["model_provider"]) === DRAGOMAN && isOurs(value);
  return isOurPick || isDeepStrictEqual(value, after);
}

/** The settings that make Dragoman Codex's provider. `command` prints the token, and starts the proxy if it must. */
export function providerSettings(url: string, [command, ...args]: string[]): Wanted {
  const provider: Wanted = [
    [["name"], "Dragoman"],
    [["base_url"], `${url}/v1`],
    [["model_catalog_url"], `${url}/v1/models`],
    // Codex's two layers of retries multiply, and this is the one that hides its errors.
    [["request_max_retries"], 0],
    // Codex refuses `auth` beside any other kind of key.
    [["env_key"], undefined],
    [["experimental_bearer_token"], undefined],
    [["requires_openai_auth"], undefined],
    [["auth", "command"], command],
    [["auth", "args"], args],
    [["auth", "timeout_ms"], 20_000],
    // Running the command again is what revives a dead proxy. Any longer, and a request could go to its port unchecked.
    [["auth", "refresh_interval_ms"], 1],
  ];
  return [
    [["model_provider"], DRAGOMAN],
    // The first would win over our model list, and Codex does not start with the second.
    [["model_catalog_json"], undefined],
    [["profile"], undefined],
    ...provider.map(([path, value]): Wanted[number] => [[...PROVIDER, ...path], value]),
  ];
}
