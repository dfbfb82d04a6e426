import { rmSync } from "node:fs";
import { dragomanPaths, type Environment, hasCode } from "@dragoman/proxy/setup";
import { askStatus, challenge } from "./listener";
import { type ProxyRecord, readRecords } from "./records";

/** Every proxy of this Dragoman home that proves itself. Records of dead ones are cleared out. */
export async function findRunningProxies(env: Environment): Promise<ProxyRecord[]> {
  const found = [...readRecords(dragomanPaths(env).home)].map(async ([path, record]) => {
    const state = isAlive(record.pid) ? (await challenge(record.url, [record.token])).state : "absent";
    if (state === "absent" || state === "foreign") rmSync(path, { force: true });
    if (state !== "ours") return [];
    // A successor on the same port has the same token, and the dead process's id may be another program's by now.
    const { pid = record.pid } = await askStatus(record);
    if (pid !== record.pid) rmSync(path, { force: true });
    return pid === record.pid ? [record] : [];
  });
  return (await Promise.all(found)).flat().sort((one, other) => one.pid - other.pid);
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return !hasCode(error, "ESRCH");
  }
}
