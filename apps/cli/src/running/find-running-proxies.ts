import { dragomanPaths, type Environment, isAlive, readText } from "@dragoman/proxy/home";
import { tryReadInstallation } from "../codex/read-installation";
import { askStatus, challenge, loopbackUrl } from "./listener";
import { type ProxyRecord, readRecords, removeRecord } from "./records";

/** Every proxy of this Dragoman home that proves itself. Records of dead ones are cleared out. */
export async function findRunningProxies(env: Environment): Promise<ProxyRecord[]> {
  const found = [...readRecords(dragomanPaths(env).home)].map(async ([path, record]) => {
    const state = await checkRecord(record);
    if (state === "gone") removeRecord(path);
    return state === "running" ? [record] : [];
  });
  const proxies = (await Promise.all(found)).flat();
  const installed = await findAtInstalledPort(env);
  if (installed && !proxies.some(({ pid }) => pid === installed.pid)) proxies.push(installed);
  return proxies.sort((one, other) => one.pid - other.pid);
}

async function checkRecord(record: ProxyRecord): Promise<"running" | "gone" | "silent"> {
  if (!isAlive(record.pid)) return "gone";
  const { state } = await challenge(record.url, [record.token]);
  if (state === "silent") return "silent";
  if (state !== "ours") return "gone";
  // A successor on the same port has the same token, and the dead process's id may be another program's by now.
  const { pid = record.pid } = await askStatus(record);
  return pid === record.pid ? "running" : "gone";
}

/** An on-demand proxy that started in a full or read-only home has left no record. */
async function findAtInstalledPort(env: Environment): Promise<ProxyRecord | undefined> {
  const paths = dragomanPaths(env);
  const installation = tryReadInstallation(env);
  if (!installation?.port || installation.home !== paths.home) return undefined;
  const token = readText(paths.token)?.trim();
  const url = loopbackUrl(installation.port);
  if (!token || (await challenge(url, [token])).state !== "ours") return undefined;
  const { pid } = await askStatus({ url, token });
  return pid ? { kind: "serve", url, token, pid, isOnDemand: true } : undefined;
}
