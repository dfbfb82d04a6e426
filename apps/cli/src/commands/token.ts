import { withVariables } from "@dragoman/proxy/home";
import { waitForPort } from "../install/wait-for-port";
import { startOnDemand } from "../running/on-demand";
import { findToken } from "../running/shared-proxy";
import { findReplaceable } from "../running/take-over";

export interface TokenOptions {
  home?: string;
  port?: number;
  wait?: boolean;
}

/** Codex runs this before its requests, so a running proxy must cost no more than one challenge. */
export async function token({ home, port: given, wait }: TokenOptions): Promise<void> {
  const env = withVariables(process.env, home ? { DRAGOMAN_HOME: home } : {});
  const port = given ?? (await import("../running/configured-port")).configuredPort(env);
  const getToken = async (): Promise<string> => {
    const running = await findToken(env, port);
    return running && !(await findReplaceable(env, port, running)) ? running : startOnDemand(env, port);
  };
  console.log(await (wait ? waitForPort(env, port, getToken) : getToken()));
}
