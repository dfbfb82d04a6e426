import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { Socket } from "node:net";
import type { FastifyInstance } from "fastify";

/** Loads the app's code and builds it, on this server or else on one of its own. */
export type LoadApp = (server?: Server) => Promise<FastifyInstance>;

export interface Address {
  port: number;
  host: string;
}

export interface Listener {
  server: Server;
  /** Resolves once requests no longer wait for the app. */
  load(): Promise<unknown>;
  /** Resolves once the last connection has ended. */
  close(): Promise<unknown>;
}

/** What Fastify sets on a server of its own. Node's limits would cut off a large request that waits for its turn. */
const TIMEOUTS = { keepAliveTimeout: 72_000, requestTimeout: 0 };

/** Browsers open connections ahead of need. Node does not count one that has sent nothing as idle, and would wait for it. */
function droppingUnused(server: Server, close: Listener["close"]): Listener["close"] {
  const sockets = new Set<Socket>();
  server.on("connection", (socket) => {
    sockets.add(socket);
    socket.once("close", () => sockets.delete(socket));
  });
  return () => {
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
    return close();
  };
}

export async function loadThenListen(loadApp: LoadApp, address: Address): Promise<Listener> {
  const app = await loadApp();
  await app.listen(address);
  return { server: app.server, load: async () => app, close: droppingUnused(app.server, () => app.close()) };
}

/** Takes the port at once. The app is loaded on `load`, or for the first request, and requests wait for it. */
export async function listenThenLoad(loadApp: LoadApp, address: Address): Promise<Listener> {
  let loading: Promise<FastifyInstance> | undefined;
  const load = (): Promise<FastifyInstance> => {
    loading ??= loadApp(server).then(async (app) => {
      await app.ready();
      return app;
    });
    return loading;
  };
  const server = createServer((request, response) => {
    load().then(
      (app) => {
        if (!response.destroyed) app.routing(request, response);
      },
      () => {
        const error = { message: "Dragoman could not load its own files. Start it again." };
        response.writeHead(500, { "content-type": "application/json" }).end(JSON.stringify({ error }));
      },
    );
  });
  Object.assign(server, TIMEOUTS);
  await once(server.listen(address), "listening");
  return { server, load, close: droppingUnused(server, () => once(server.close(), "close")) };
}
