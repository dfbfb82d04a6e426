import { BlockList, isIPv6 } from "node:net";
import { WORDINGS } from "@dragoman/core/internal";
import { Failure } from "@dragoman/core/model";
import { bareHost } from "../upstream/no-proxy";
import { isLoopback } from "./base-url";
import type { Provider } from "./provider";

const PRIVATE_ADDRESSES = new BlockList();
PRIVATE_ADDRESSES.addSubnet("10.0.0.0", 8);
PRIVATE_ADDRESSES.addSubnet("172.16.0.0", 12);
PRIVATE_ADDRESSES.addSubnet("192.168.0.0", 16);
PRIVATE_ADDRESSES.addSubnet("fc00::", 7, "ipv6");

/** A large model on a slow disk takes this long to load. */
export const LONGEST_LOAD_MS = 30 * 60_000;
export const LOAD_POLL_MS = 250;

/** Whether the models run on the user's own hardware. Without a preset, the address is all there is to go by. */
export function isLocalServer({ preset, baseUrl }: Provider): boolean {
  if (preset) return preset.isLocal === true;
  const host = bareHost(baseUrl.hostname);
  return isLoopback(host) || host.endsWith(".local") || PRIVATE_ADDRESSES.check(host, isIPv6(host) ? "ipv6" : "ipv4");
}

export function saysLoading(status: number, body: string): boolean {
  return status === 503 && body.search(WORDINGS.loading) >= 0;
}

/** Whether a server that was only found on its port refused for want of the key that it does not get. */
export function wantsWithheldKey({ foundBy, keyVariables }: Provider, status: number): boolean {
  return foundBy === "port" && keyVariables.length > 0 && status === 401;
}

export function keyWithheld({ id, keyVariables, baseUrl }: Provider): Failure {
  const detail = `${keyVariables[0]} is not sent to a server that was only found at ${baseUrl.origin}`;
  return new Failure("key_withheld", detail, { who: id });
}
