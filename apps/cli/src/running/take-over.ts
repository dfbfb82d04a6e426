import { dragomanPaths, type Environment, isAlive } from "@dragoman/proxy/home";
import { isOutdated } from "./build";
import { askStatus, loopbackUrl } from "./listener";
import { type ProxyRecord, readRecords } from "./records";
import { findToken } from "./shared-proxy";
import { stopProxy } from "./stop-proxy";

/**
 * The on-demand proxy on this port, if it is idle and a new one would serve better: it is outdated, or it started on a
 * config or a variable that has been mended since. `token` is the one that the listener has proved.
 */
export async function findReplaceable(env: Environment, port: number, token: string): Promise<ProxyRecord | undefined> {
  const url = loopbackUrl(port);
  const suspects = [...readRecords(dragomanPaths(env).home).values()].filter(
    (record) =>
      record.isOnDemand && record.url === url && isAlive(record.pid) && (record.isStandIn || isOutdated(record.build)),
  );
  if (suspects.length === 0) return undefined;
  const { pid, openRequests, hasConfig } = await askStatus({ url, token });
  if (openRequests !== 0) return undefined;
  const running = suspects.find((record) => record.pid === pid);
  if (!running) return undefined;
  const isMended = running.hasBadVariable ? (await import("./good-variables")).hasGoodVariables(env) : hasConfig;
  return isMended || isOutdated(running.build) ? running : undefined;
}

/** Stops a replaceable proxy. Gives the token of one that stays, or nothing once the port is free. */
export async function clearPort(env: Environment, port: number): Promise<string | undefined> {
  const token = await findToken(env, port);
  const old = token && (await findReplaceable(env, port, token));
  if (!old) return token;
  // One that will not stop is better than none.
  await stopProxy(old).catch(() => {});
  return findToken(env, port);
}
