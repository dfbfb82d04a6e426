import { findToken, PortTaken } from "../running/shared-proxy";
import { printable } from "../terminal";

export interface TokenOptions {
  home?: string;
  port?: number;
  forCodex?: boolean;
}

/** Codex runs this before its requests, so a running proxy must cost no more than one challenge. */
export async function token({ home, port: given, forCodex }: TokenOptions): Promise<void> {
  const env = { ...process.env, ...(home && { DRAGOMAN_HOME: home }) };
  const port = given ?? (await configuredPort(env));
  try {
    const found = await findToken(env, port);
    console.log(found ?? (await (await import("../running/on-demand")).startOnDemand(env, port)));
  } catch (error) {
    if (!forCodex || !(error instanceof PortTaken)) throw error;
    // When this command fails, Codex sends the token that it had before. A success makes it forget that one.
    console.error(`dragoman: ${printable(error.message)}`);
    console.log("this-port-is-not-dragoman");
  }
}

async function configuredPort(env: NodeJS.ProcessEnv): Promise<number> {
  const { DEFAULT_PORT, readSources } = await import("@dragoman/proxy");
  return readSources({ env }).config.port ?? DEFAULT_PORT;
}
