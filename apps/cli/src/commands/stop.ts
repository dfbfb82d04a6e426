import { findRunningProxies } from "../running/find-running-proxies";
import { stopProxy } from "../running/stop-proxy";
import { printable, withProgress } from "../terminal/output";

export async function stop(): Promise<void> {
  const proxies = await findRunningProxies(process.env);
  const servers = proxies.filter(({ kind }) => kind === "serve");
  for (const server of servers) {
    const openRequests = await withProgress("Stopping the proxy", stopProxy(server));
    const fate = openRequests > 0 ? " Its open requests will finish." : "";
    console.log(printable(`Stopped the proxy on ${server.url}.${fate}`));
  }
  if (servers.length === 0) console.log("No background proxy or `dragoman serve` is running.");
  if (proxies.length > servers.length)
    console.log("The private proxy of a `dragoman codex` ends when that Codex does.");
}
