import { existsSync } from "node:fs";
import { DEFAULT_PORT, dragomanPaths, loadRegistry, type Registry, SetupError } from "@dragoman/proxy";
import { readBundledModels } from "../codex/bundled-models";
import { tryReadInstallation } from "../codex/read-installation";
import { examineInstallation } from "../doctor/examine-installation";
import { examineCodex, examinePort, examineProxyVariables } from "../doctor/examine-machine";
import { examineProviders } from "../doctor/examine-providers";
import { examineSearch } from "../doctor/examine-search";
import { examineShell } from "../doctor/examine-shell";
import { examineStore } from "../doctor/examine-store";
import { type Finding, ok, problem } from "../doctor/finding";
import { waitForDescriptions } from "../providers/wait-for-models";
import type { JsonOption } from "../terminal/output";
import { paint, printable, printJson, withProgress } from "../terminal/output";

const MARKS = { ok: ["green", "✓"], warning: ["yellow", "!"], problem: ["red", "✗"] } as const;

export async function doctor({ json }: JsonOption): Promise<void> {
  const findings = await withProgress("Looking at your set-up", examine(process.env));
  if (findings.some(({ status }) => status === "problem")) process.exitCode = 1;
  if (json) return printJson(findings);
  const width = Math.max(...findings.map(({ area }) => area.length)) + 2;
  const indent = `\n${" ".repeat(width + 2)}`;
  for (const { area, status, message, fix } of findings) {
    const [colour, mark] = MARKS[status];
    const text = printable(fix ? `${message}\nFix: ${fix}` : message).replaceAll("\n", indent);
    console.log(`${paint(colour, mark)} ${area.padEnd(width)}${text}`);
  }
}

async function examine(env: NodeJS.ProcessEnv): Promise<Finding[]> {
  const { registry, finding } = await examineConfig(env);
  const port = registry && (registry.config.port ?? installedPort(env) ?? DEFAULT_PORT);
  const findings = await Promise.all([
    examineCodex(env),
    finding,
    registry ? examineProviders(registry) : [],
    registry ? examineSearch(registry) : [],
    registry ? examineStore(registry) : [],
    port ? examinePort(port, env) : [],
    examineInstallation(port, registry, env),
    registry ? examineShell(registry) : [],
    examineProxyVariables(env),
  ]);
  return findings.flat();
}

/** There is no registry if the config is broken. */
async function examineConfig(env: NodeJS.ProcessEnv): Promise<{ registry?: Registry; finding: Finding }> {
  let loaded: Registry;
  try {
    loaded = await waitForDescriptions(await loadRegistry({ env }));
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    return { finding: problem("Config", error.message, "Correct that, then run `dragoman doctor` again.") };
  }
  const { config } = dragomanPaths(env);
  return {
    registry: await loaded.withCodexModels(() => readBundledModels(env)),
    finding: ok("Config", existsSync(config) ? config : `There is no ${config}, and none is needed.`),
  };
}

function installedPort(env: NodeJS.ProcessEnv): number | undefined {
  const installation = tryReadInstallation(env);
  return installation?.isInstalled ? installation.port : undefined;
}
