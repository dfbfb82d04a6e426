import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Executable } from "../../../apps/cli/src/codex/find";
import type { Overrides } from "../../../apps/cli/src/codex/overrides";
import { PRESETS } from "../../../packages/core/src";
import { CODEX_VERSIONS, codexScript } from "../../../packages/fixtures/src";
import { MAIN } from "../../processes/built-proxy";
import { opencodex, peerCommand, type Subject, start } from "../subjects";
import { MODEL, type ServerName } from "./servers";

export const CODEX: Executable = { command: process.execPath, args: [codexScript(CODEX_VERSIONS[0])] };

const LOCAL_SERVERS = Object.keys(PRESETS).filter((id) => PRESETS[id]?.isLocal);

interface Host {
  server: ServerName;
  origin: string;
  context: number;
  /** A scratch folder. */
  folder: string;
}

/** How Codex is started, to reach the model in one way. */
export interface Connection {
  codex: Executable;
  model: string;
  settings?: Overrides;
  variables?: Record<string, string>;
  close?(): Promise<void>;
}

export const WAYS: Record<string, (host: Host) => Promise<Connection> | Connection> = {
  Dragoman: (host) => throughDragoman(host, ""),
  "Dragoman, patch": (host) => throughDragoman(host, 'edit_tools = "patch"'),
  "Dragoman, tools in prompt": (host) => throughDragoman(host, 'tools_in_prompt = true\nstructured_output = "schema"'),
  "Codex alone": alone,
  opencodex: throughPeer,
};

function throughDragoman({ server, origin, folder }: Host, more: string): Connection {
  const home = join(folder, "dragoman");
  mkdirSync(home, { recursive: true });
  // Dragoman asks the server about its model, as it would a user's. No other local server may be looked for.
  const others = LOCAL_SERVERS.filter((id) => id !== server).map((id) => `providers.${id}.enabled = false`);
  const own = [`[providers.${server}]`, `base_url = "${origin}/v1"`, more];
  writeFileSync(join(home, "config.toml"), ['models_dev_url = ""', ...others, ...own].join("\n"));
  const codex = { command: process.execPath, args: [MAIN, "codex"] };
  return { codex, model: `${server}/${MODEL}`, variables: { DRAGOMAN_HOME: home } };
}

/** `--oss` knows Ollama. For llama-server a user names a provider. */
function alone({ server, origin, context }: Host): Connection {
  const window = { model_context_window: context };
  if (server === "llamacpp") return { codex: CODEX, model: MODEL, settings: { ...providerAt(origin), ...window } };
  return {
    codex: { ...CODEX, args: [...CODEX.args, "--oss", "--local-provider", "ollama"] },
    model: `${MODEL}:latest`,
    settings: window,
    variables: { CODEX_OSS_BASE_URL: `${origin}/v1` },
  };
}

/** Its own settings for a local server, and the catalog that it serves to Codex. */
async function throughPeer({ server, origin, context, folder }: Host): Promise<Connection> {
  const provider = {
    adapter: "openai-chat",
    baseUrl: `${origin}/v1`,
    models: [MODEL],
    contextWindow: context,
    authMode: "local",
  };
  const command: Subject["command"] = ({ home, port }) => peerCommand(home, port, server, provider);
  const peer = await start({ ...opencodex, command }, origin, "chat");
  const catalog = join(folder, "catalog.json");
  writeFileSync(catalog, await (await fetch(`${peer.url}/v1/models?client_version=${CODEX_VERSIONS[0]}`)).text());
  const settings = { ...providerAt(peer.url), model_catalog_json: catalog };
  return { codex: CODEX, model: `${server}/${MODEL}`, settings, close: peer.stop };
}

function providerAt(origin: string): Overrides {
  return {
    model_provider: "local",
    "model_providers.local.name": "Local",
    "model_providers.local.base_url": `${origin}/v1`,
  };
}
