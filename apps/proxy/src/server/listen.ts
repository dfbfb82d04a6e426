import type { AddressInfo, Socket } from "node:net";
import type { FastifyInstance } from "fastify";
import { hasCode, SetupError } from "../home/setup-error";

const DRAIN_MS = 10 * 60_000;

interface Listener {
  url: string;
  /** Resolves once the last connection has ended. */
  close(): Promise<void>;
}

export async function listen(app: FastifyInstance, port: number, host: string): Promise<Listener> {
  const { server } = app;
  const sockets = new Set<Socket>();
  server.on("connection", (socket) => {
    sockets.add(socket);
    socket.once("close", () => sockets.delete(socket));
  });
  await app.listen({ port, host }).catch((error: unknown) => {
    if (hasCode(error, "EADDRINUSE"))
      throw new SetupError(`Port ${port} is in use. Pick another with --port.`, { cause: error });
    if (hasCode(error, "EACCES"))
      throw new SetupError(`The system reserves port ${port}. Pick another with --port.`, { cause: error });
    throw error;
  });
  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close() {
      // Browsers open connections ahead of need. Node does not count one that has sent nothing as idle.
      for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
      // A kept-alive connection would otherwise stay open after its last answer.
      const sweep = setInterval(() => server.closeIdleConnections(), 20);
      const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await app.close();
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}
