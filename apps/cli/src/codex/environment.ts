import { withVariables } from "@dragoman/proxy/home";

/** Codex's environment. Without NO_PROXY it would send its loopback requests, token and all, to the user's HTTP proxy. */
export function codexEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  // Programs differ in which spelling they read first, so neither may hide the other's hosts.
  return withVariables(env, {
    DRAGOMAN_TOKEN: undefined,
    NO_PROXY: withLoopback(env.NO_PROXY || env.no_proxy),
    no_proxy: withLoopback(env.no_proxy || env.NO_PROXY),
  });
}

function withLoopback(hosts: string | undefined): string {
  // To curl, a star is a wildcard only when it stands alone.
  if (hosts === "*") return hosts;
  return hosts ? `${hosts},127.0.0.1` : "127.0.0.1";
}

/** Whether a Codex that is started with this very environment would keep loopback off an HTTP proxy. */
export function exemptsLoopback(env: NodeJS.ProcessEnv): boolean {
  return /(?:^|,)\s*(?:\*|127\.0\.0\.[01](?:\/\d+)?)\s*(?:,|$)/.test(env.NO_PROXY ?? env.no_proxy ?? "");
}
