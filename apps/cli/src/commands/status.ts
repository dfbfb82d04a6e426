import { dragomanPaths, withVariables } from "@dragoman/proxy/home";
import { type Installation, tryReadInstallation } from "../codex/read-installation";
import { isOutdated } from "../running/build";
import { findRunningProxies } from "../running/find-running-proxies";
import { askStatus } from "../running/listener";
import { logPath } from "../running/log-file";
import type { ProxyRecord } from "../running/records";
import { findToken, PortTaken } from "../running/shared-proxy";
import type { JsonOption } from "../terminal/output";
import { formatTable, printable, printJson } from "../terminal/output";

export async function status({ json }: JsonOption): Promise<void> {
  const { env } = process;
  const installation = tryReadInstallation(env);
  const log = logPath(dragomanPaths(env).home);
  const proxies = await Promise.all(
    (await findRunningProxies(env)).map(async (proxy) => {
      const { kind, url, pid, isOnDemand = false } = proxy;
      const age = { version: proxy.build?.version, isOutdated: kind === "serve" && isOutdated(proxy.build) };
      return { kind, url, pid, isOnDemand, ...age, ...(isOnDemand && { log }), ...(await askStatus(proxy)) };
    }),
  );
  const portProblem = await findPortProblem(installation);
  if (json) return printJson({ wiring: installation ?? null, portProblem, proxies });

  console.log(printable(describeInstallation(installation)));
  if (portProblem) console.log(printable(portProblem));
  if (proxies.length === 0) {
    const willStart = installation?.isInstalled && installation.commandExists && !portProblem;
    return console.log(`No proxy is running.${willStart ? " Codex starts one when it needs it." : ""}`);
  }
  const rows = proxies.map(({ kind, url, pid, isOnDemand, startedAt, openRequests, providers = [] }) => [
    describeKind(kind, isOnDemand),
    url,
    String(pid),
    startedAt ? new Date(startedAt).toLocaleString() : "",
    String(openRequests ?? ""),
    providers.join(", "),
  ]);
  console.log(`\n${formatTable([["Proxy", "Address", "Process", "Since", "Open requests", "Providers"], ...rows])}`);
  if (proxies.some(({ isOnDemand }) => isOnDemand)) console.log(printable(`\nLog: ${log}`));
  for (const { url, configError, hasConfig, isOutdated, isOnDemand } of proxies) {
    const fate = hasConfig === false ? "fails each turn" : "keeps its last good config";
    if (configError) console.log(printable(`\n${url} ${fate} until you mend this:\n${configError}`));
    const next = isOnDemand ? "`dragoman token` replaces it once it is idle." : "Restart it to use this one.";
    if (isOutdated) console.log(printable(`\n${url} runs an earlier Dragoman. ${next}`));
  }
}

function describeKind(kind: ProxyRecord["kind"], isOnDemand: boolean): string {
  if (isOnDemand) return "background";
  return kind === "serve" ? "dragoman serve" : "dragoman codex";
}

async function findPortProblem(installation: Installation | undefined): Promise<string | undefined> {
  if (!installation?.isInstalled || !installation.port || !installation.home) return undefined;
  try {
    await findToken(withVariables(process.env, { DRAGOMAN_HOME: installation.home }), installation.port);
    return undefined;
  } catch (error) {
    if (error instanceof PortTaken) return error.message;
    throw error;
  }
}

function describeInstallation(installation: Installation | undefined): string {
  if (!installation) return "Codex's config is not valid TOML. Run `dragoman doctor` to see where.";
  if (!installation.isInstalled)
    return "The Codex App, IDE and plain `codex` do not use Dragoman. `dragoman install` sets them up.";
  if (!installation.commandExists)
    return "Codex is set to use Dragoman, but cannot start it. Run `dragoman install` to mend that.";
  return `Codex uses Dragoman on port ${installation.port}${installation.model ? `, with ${installation.model}` : ""}.`;
}
