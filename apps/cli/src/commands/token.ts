import { withVariables } from "@dragoman/proxy/home";
import { tryMoveOffPort, waitForPort } from "../install/wait-for-port";
import { findToken, PortTaken } from "../running/shared-proxy";
import { printable } from "../terminal/output";

export interface TokenOptions {
  home?: string;
  port?: number;
  forCodex?: boolean;
  wait?: boolean;
}

/** Codex runs this before its requests, so a running proxy must cost no more than one challenge. */
export async function token({ home, port: given, forCodex, wait }: TokenOptions): Promise<void> {
  const env = withVariables(process.env, home ? { DRAGOMAN_HOME: home } : {});
  const port = given ?? (await import("../running/configured-port")).configuredPort(env);
  const getToken = (): Promise<string> => findOrStartProxy(env, port);
  if (wait) return console.log(await waitForPort(env, port, getToken));
  try {
    console.log(await getToken());
  } catch (error) {
    if (!forCodex || !(error instanceof PortTaken)) throw error;
    // An installation without `--wait` has a short timeout, so this request cannot be held. Codex's next start is safe.
    await tryMoveOffPort(env, port);
    // When this command fails, Codex sends the token that it had before. A success makes it forget that one.
    console.error(`dragoman: ${printable(error.message)}`);
    console.log("this-port-is-not-dragoman");
  }
}

/** Returns the proxy's token. */
async function findOrStartProxy(env: NodeJS.ProcessEnv, port: number): Promise<string> {
  const running = await findToken(env, port);
  if (running !== undefined) return running;
  const { startOnDemand } = await import("../running/on-demand");
  return startOnDemand(env, port);
}
