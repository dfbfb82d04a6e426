import type { Preset } from "@dragoman/core";
import { COMMON_NAMES, own } from "@dragoman/core/internal";
import { keyPath } from "../home/config/read-config";
import type { ProviderConfig } from "../home/config/schema";
import { didYouMean } from "../home/nearest-name";
import { dragomanPaths, type Environment } from "../home/paths";
import { SetupError } from "../home/setup-error";
import { readVariable } from "../home/variables";
import { findWireUrls } from "./addresses";
import { isLoopback, readBaseUrl } from "./base-url";
import { presetAddress } from "./cloud";
import { NO_HEADERS } from "./custom-headers";
import { findCredentials } from "./find-credentials";
import { urlFromHostVariable } from "./host-variable";
import { isProviderName, type Provider, presetOfWire, providerTables, type Sources } from "./provider";
import { mayDiscover, wireAtUrl } from "./siblings";
import { isSwitchedOff } from "./switched-off";
import { fillIn } from "./url-template";

/** The providers that the config names, then those whose key variable is set, then the local servers to look for. */
export function findProviders(sources: Sources): Provider[] {
  const { config, env, presets } = sources;
  const providers: Provider[] = [];
  for (const [name, table] of Object.entries(config.providers ?? {})) {
    if (providers.some(({ id }) => id === name.toLowerCase()))
      refuse(env, name, "is there twice, in different letter case.");
    if (table.enabled === false || sources.byId?.missing.has(name.toLowerCase())) continue;
    providers.push(createProvider(name, table, "config", sources));
  }
  const tables = providerTables(sources);
  const isNamed = (id: string, preset: Preset): boolean =>
    isSwitchedOff(id, sources) ||
    // It may be named by its id at models.dev.
    tables.some(([name]) => own(presets, name) === preset) ||
    (preset.isLocal === true && tables.some(([, table]) => table.preset === id));
  const others = Object.entries(presets).filter(([id, preset]) => config.discover !== false && !isNamed(id, preset));
  for (const [id, preset] of others) {
    if (preset.isLocal) {
      // Whatever listens on that port has not been vouched for, so it gets no key.
      for (const base_url of placesToLook(preset, providers, env)) {
        providers.push({
          ...createProvider(id, { base_url }, "port", sources),
          key: undefined,
          keyCommand: undefined,
          headers: NO_HEADERS,
        });
      }
    } else if (sources.keys.has(id) || mayDiscover(preset, readVariable(env, ...preset.keyVariables), providers)) {
      if (fillIn(preset.baseUrl, env)) providers.push(createProvider(id, {}, "variable", sources));
    }
  }
  return providers;
}

/** Where a local server may be, the likeliest first, unless the config has it under another name. */
function placesToLook(preset: Preset, known: readonly Provider[], env: Environment): string[] {
  const taken = known.filter((each) => each.preset === preset).map(({ baseUrl }) => serverOf(baseUrl));
  const urls = [urlFromHostVariable(preset, env) ?? preset.baseUrl, preset.formerUrl];
  return urls.filter((url) => url !== undefined).filter((url) => !taken.includes(serverOf(new URL(url))));
}

/** The same for every name of this machine. */
function serverOf({ hostname, port }: URL): string {
  return `${isLoopback(hostname) ? "localhost" : hostname}:${port}`;
}

export function createProvider(
  name: string,
  table: ProviderConfig,
  foundBy: Provider["foundBy"],
  sources: Sources,
): Provider {
  const { env, presets } = sources;
  const { preset: presetName, enabled: _enabled, base_url, env_key, picker, fallback, models = {}, ...rest } = table;
  const { key_command, http_headers, env_http_headers, per_day = 0, max_requests = 0, ...settings } = rest;
  const id = name.toLowerCase();
  if (!isProviderName(id)) refuse(env, name, "needs a name of letters, digits, dots and hyphens.");
  const preset = presetName ? own(presets, presetName) : (own(presets, id) ?? presetOfWire(settings.wire, presets));
  if (!preset && (presetName || !base_url)) {
    const word = presetName ?? id;
    const guess = didYouMean(own(COMMON_NAMES, word)?.[0] ?? word, Object.keys(presets));
    if (presetName) refuse(env, name, `names no preset.${guess}`);
    const byId =
      sources.config.discover === false ? ` If it is an id at models.dev, run \`dragoman add ${id}\` once.` : "";
    refuse(env, name, `needs a base_url or a preset.${guess}${byId}`);
  }
  const address = base_url ?? urlFromHostVariable(preset, env) ?? presetAddress(preset, env);
  if (!address) refuse(env, name, `needs a base_url like ${preset?.baseUrl}, or that variable set.`);
  const baseUrl = checkBaseUrl(address, env, name);
  const modelUrls = Object.entries(models).flatMap(([model, given]) =>
    given.base_url ? checkBaseUrl(given.base_url, env, name, model) : [],
  );
  const auths = [settings.auth ?? preset?.settings.auth, ...Object.values(models).map(({ auth }) => auth)];
  const usesLogin = auths.includes("codex-login");
  if (usesLogin && ![baseUrl, ...modelUrls].every((url) => mayGetLogin(url, presets)))
    refuse(env, name, "would send Codex's login to a host that is not OpenAI's.");
  const pathsWire = wireAtUrl(preset, baseUrl);
  if (pathsWire) settings.wire ??= pathsWire;
  const wire = settings.wire ?? preset?.settings.wire ?? "chat";
  const { hasKey, ...credentials } = findCredentials(
    { id, preset, baseUrl, wire, modelUrls },
    table,
    sources,
    (problem) => refuse(env, name, problem),
  );
  const needsNoKey = usesLogin || credentials.keyVariables.length === 0 || (!env_key && preset?.isLocal === true);
  return {
    id,
    preset,
    wire,
    baseUrl,
    wireUrls: findWireUrls(preset, baseUrl),
    foundBy,
    ...credentials,
    isUsable: hasKey || needsNoKey,
    usesLogin,
    picker,
    perDay: per_day,
    maxRequests: max_requests,
    fallback,
    settings: credentials.signIn?.isBearer ? { auth: "bearer", ...settings } : settings,
    models,
  };
}

function mayGetLogin(url: URL, presets: Sources["presets"]): boolean {
  const owners = Object.values(presets).filter((preset) => preset.settings.auth === "codex-login");
  return isLoopback(url.hostname) || owners.some((preset) => new URL(preset.baseUrl).origin === url.origin);
}

function checkBaseUrl(address: string, env: Environment, name: string, model?: string): URL {
  const where = model === undefined ? "" : ` for the model ${JSON.stringify(model)}`;
  const url =
    readBaseUrl(address) ?? refuse(env, name, `needs a base_url${where} that starts with http:// or https://.`);
  if (url.username || url.password)
    refuse(env, name, `has a login in its base_url${where}. Give the key through env_key.`);
  return url;
}

function refuse(env: Environment, name: string, problem: string): never {
  throw new SetupError(`${dragomanPaths(env).config}: [${keyPath("providers", name)}] ${problem}`);
}
