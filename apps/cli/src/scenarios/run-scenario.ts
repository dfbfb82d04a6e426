import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Registry, type Trace, withVariables } from "@dragoman/proxy";
import { writeArguments } from "../codex/arguments";
import { codexEnvironment } from "../codex/environment";
import { execCodex } from "../codex/exec";
import type { Executable } from "../codex/find";
import { type Overrides, writeOverrides } from "../codex/overrides";
import { startPrivateProxy } from "../launch/private-proxy";
import { hideSecrets } from "../shell/hide-secrets";
import { listSecrets } from "../shell/secrets";
import type { Outcome, Scenario } from "./scenario";

export interface RunOptions {
  codex: Executable;
  registry: Registry;
  model: string;
  sandbox: "workspace-write" | "danger-full-access";
  /** An empty folder, for Codex's home and workspace. */
  folder: string;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
}

/** Codex asks nothing, reads no project around the folder, and contacts nobody but the proxy. */
const ISOLATION_SETTINGS: Overrides = {
  approval_policy: "never",
  allow_login_shell: false,
  check_for_update_on_startup: false,
  project_root_markers: [],
  web_search: "disabled",
  "analytics.enabled": false,
  "features.apps": false,
  "features.plugins": false,
  "features.remote_plugin": false,
  "features.shell_snapshot": false,
  "features.daemon_auto_start": false,
};

/**
 * Unless a sandbox is chosen, Codex on Windows turns `workspace-write` into `read-only`. The other one, `elevated`,
 * needs an administrator to set up each new home. Other systems ignore the setting.
 */
const SANDBOX_SETTINGS: Overrides = { "windows.sandbox": "unelevated" };

const PHRASEBOOK_SERVER: Overrides = {
  "mcp_servers.phrasebook.command": process.execPath,
  // The bundle's files lie side by side.
  "mcp_servers.phrasebook.args": [fileURLToPath(new URL("phrasebook-server.js", import.meta.url))],
  "mcp_servers.phrasebook.required": true,
};

/** Gives a scenario to the real Codex, through the real proxy, in a home of its own. */
export async function runScenario(
  { prompt, files = {}, usesPhrasebook }: Scenario,
  options: RunOptions,
): Promise<Outcome> {
  const { registry, model, folder, env } = options;
  const workspace = makeFolder(folder, "workspace");
  for (const [name, text] of Object.entries(files)) writeFileSync(join(workspace, name), text);
  // Codex refuses to create its helper programs in a home that lies under its temporary folder.
  const temporary = makeFolder(folder, "temporary");
  const scratch = { CODEX_HOME: makeFolder(folder, "codex"), TMPDIR: temporary, TEMP: temporary, TMP: temporary };

  const traces: Trace[] = [];
  const proxy = await startPrivateProxy({
    registry,
    folder,
    models: [model],
    onTrace: (trace) => traces.push(trace),
  });
  const secrets = await hideSecrets({ env, secrets: listSecrets(registry), loginShells: "off" });
  const report = await execCodex(options.codex, {
    args: writeArguments({
      overrides: writeOverrides({
        ...ISOLATION_SETTINGS,
        ...(options.sandbox === "workspace-write" && SANDBOX_SETTINGS),
        ...(usesPhrasebook && PHRASEBOOK_SERVER),
        ...proxy.overrides,
        ...secrets,
      }),
      rest: ["--skip-git-repo-check", "--sandbox", options.sandbox, "--model", model, "--", prompt],
    }),
    cwd: workspace,
    env: withVariables(codexEnvironment(env), scratch),
    signal: options.signal,
  }).finally(proxy.close);

  const left = Object.keys(files).filter((name) => existsSync(join(workspace, name)));
  const texts = left.map((name) => [name, readFileSync(join(workspace, name), "utf8")]);
  return { ...report, traces, notes: traces.flatMap((trace) => trace.notes), files: Object.fromEntries(texts) };
}

function makeFolder(parent: string, name: string): string {
  const path = join(parent, name);
  mkdirSync(path);
  // The temporary folder is behind a link on macOS, and often has a short name on Windows.
  return realpathSync.native(path);
}
