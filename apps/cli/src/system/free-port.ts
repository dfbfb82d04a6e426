import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { hasCode, SetupError } from "@dragoman/proxy/home";

/** Below the ports that systems hand to outgoing connections, and above those of the usual servers. */
const FIRST_PORT = 20_000;
const END_PORT = 32_768;
const MOST_TRIES = 100;

/** A free loopback port that neither another user's Dragoman nor another program is likely to want later. */
export async function pickFreePort(): Promise<number> {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const port = randomInt(FIRST_PORT, END_PORT);
    if (await isPortFree(port)) return port;
  }
  throw new SetupError("Found no free port. Set `port` in Dragoman's config.");
}

export async function isPortFree(port: number): Promise<boolean> {
  return (await tryPort(port)) === "free";
}

/** Unix reserves the ports below 1024. Windows reserves ranges for Hyper-V and WSL, and others after each restart. */
export async function tryPort(port: number): Promise<"free" | "taken" | "reserved"> {
  const server = createServer().listen(port, "127.0.0.1");
  try {
    await once(server, "listening");
  } catch (error) {
    return hasCode(error, "EACCES") ? "reserved" : "taken";
  }
  await once(server.close(), "close");
  return "free";
}
