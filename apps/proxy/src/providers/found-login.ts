import { asString } from "@dragoman/core/internal";
import { codexHome, readAuthFile } from "../home/codex-login";
import { readCodexSettings } from "../home/codex-settings";
import { isLoopback, readBaseUrl } from "./base-url";
import { createProvider } from "./find-providers";
import { type Provider, providerTables, type Sources } from "./provider";

/** The provider for a ChatGPT login that Codex has, and of which Dragoman's config says nothing. */
export interface FoundLogin extends Provider {
  /** The model in Codex's config, if that is meant for the login. */
  usualModel: string;
}

export function isFoundLogin(provider: Provider): provider is FoundLogin {
  return provider.foundBy === "login";
}

/** These providers, and last the login, unless the config has a table for it. That may be one that turns it off. */
export function withFoundLogin(providers: Provider[], sources: Sources): Provider[] {
  const { config, env, presets } = sources;
  // A team's server must not spend its owner's subscription.
  if (config.discover === false || config.tokens || config.allowed_hosts) return providers;
  const [id] = Object.entries(presets).find(([, preset]) => preset.settings.auth === "codex-login") ?? [];
  const isNamed = providerTables(sources).some(([name, { preset }]) => name === id || preset === id);
  if (!id || isNamed || providers.some(({ usesLogin }) => usesLogin)) return providers;

  const settings = readCodexSettings(codexHome(env));
  if (!hasLogin(settings, readAuthFile(env))) return providers;
  // Codex may reach ChatGPT through a server on this machine. No other host gets the login.
  const backend = readBaseUrl(asString(settings.chatgpt_base_url));
  const table = backend && isLoopback(backend.hostname) ? { base_url: `${backend.href.replace(/\/$/, "")}/codex` } : {};
  const usualModel = (settings.model_provider ?? "openai") === "openai" ? asString(settings.model) : "";
  const login: FoundLogin = { ...createProvider(id, table, "login", sources), usualModel };
  return [...providers, login];
}

function hasLogin(settings: Record<string, unknown>, auth: ReturnType<typeof readAuthFile>): boolean {
  const store = settings.cli_auth_credentials_store;
  if (settings.forced_login_method === "api" || store === "ephemeral") return false;
  // Only Codex can open the keyring, and asking it would slow every launch.
  if (!auth) return store === "keyring" || store === "auto";
  const mode = auth.auth_mode ?? (auth.OPENAI_API_KEY ? "apikey" : "chatgpt");
  return mode === "chatgpt" && Boolean(auth.tokens?.access_token);
}
