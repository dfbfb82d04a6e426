import { once } from "node:events";
import { connect } from "node:net";
import { hasCode } from "../home/setup-error";
import { bareHost } from "./no-proxy";

/** Whether a direct connection to the URL's port is refused. Any other trouble is left for a request to report. */
export async function isPortClosed(url: URL, signal: AbortSignal): Promise<boolean> {
  const port = Number(url.port || (url.protocol === "https:" ? 443 : 80));
  const socket = connect(port, bareHost(url.hostname));
  try {
    await once(socket, "connect", { signal });
    return false;
  } catch (error) {
    return hasCode(error, "ECONNREFUSED");
  } finally {
    socket.destroy();
  }
}
