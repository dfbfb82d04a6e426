import { type ProxyOptions, startProxy, TOKEN_HEADER } from "@dragoman/proxy";
import { newToken } from "@dragoman/proxy/home";
import { askCodexForLogin } from "../codex/ask-for-login";
import type { Overrides } from "../codex/overrides";
import { DRAGOMAN } from "../codex/provider-name";
import { inspectorFolder } from "../system/inspector-folder";
import { type LaunchFiles, saveLaunchFiles } from "./launch-files";
import { tokenCommand } from "./token-command";

export interface PrivateProxyOptions extends Pick<ProxyOptions, "registry" | "onTrace" | "threads"> {
  /** Where the catalog and the record with the token are kept. */
  folder: string;
  /** Models that need a catalog entry even if their provider does not list them. */
  models: string[];
  /** Codex sends its ChatGPT login, so our token needs another way. */
  forwardsLogin?: boolean;
}

export interface PrivateProxy {
  /** The settings that point Codex at this proxy. They hold no secret. */
  overrides: Overrides;
  /** What Codex needs in its environment. */
  variables: Record<string, string>;
  close(): Promise<void>;
}

/** Starts a proxy for one run of Codex, on a free port, with a token that is good for nothing else. */
export async function startPrivateProxy(given: PrivateProxyOptions): Promise<PrivateProxy> {
  const { folder, models, forwardsLogin, ...options } = given;
  const catalog = options.registry.catalog(models);
  // Any user can read a process's arguments, and Codex copies its environment into shell snapshots. A file is neither.
  const token = newToken();

  const proxy = await startProxy({
    ...options,
    host: "127.0.0.1",
    port: 0,
    isPrivate: true,
    token,
    inspectorFolder,
    askCodexForLogin: (renews) => askCodexForLogin(options.registry.env, renews),
  });
  let files: LaunchFiles;
  try {
    files = saveLaunchFiles(
      folder,
      { catalog, record: { kind: "launch", url: proxy.url, token } },
      options.registry.env,
    );
  } catch (error) {
    await proxy.close();
    throw error;
  }
  const close = (): Promise<void> => {
    files.remove();
    return proxy.close();
  };

  const provider = `model_providers.${DRAGOMAN}`;
  const overrides: Overrides = {
    model_provider: DRAGOMAN,
    model_catalog_json: files.catalog,
    [`${provider}.name`]: "Dragoman",
    [`${provider}.base_url`]: `${proxy.url}/v1`,
    // Codex's two layers of retries multiply, and this is the one that hides its errors.
    [`${provider}.request_max_retries`]: 0,
  };
  if (forwardsLogin) {
    // Codex sends its login only to a provider without `auth`, and takes other headers only from the environment.
    overrides[`${provider}.requires_openai_auth`] = true;
    overrides[`${provider}.env_http_headers.${TOKEN_HEADER}`] = "DRAGOMAN_TOKEN";
    return { overrides, variables: { DRAGOMAN_TOKEN: token }, close };
  }
  const { command, args } = tokenCommand(files.record);
  // This table merges with one in config.toml, and Codex refuses `auth` beside any other kind of key.
  overrides[`${provider}.auth.command`] = command;
  overrides[`${provider}.auth.args`] = args;
  return { overrides, variables: {}, close };
}
