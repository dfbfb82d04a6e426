import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** Answers each path with its value as JSON. A function gets the request; if it returns nothing, it never answers. */
export async function startJsonServer(routes) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const url = new URL(incoming.url, "http://127.0.0.1");
    const request = {
      path: url.pathname,
      query: url.searchParams,
      headers: incoming.headers,
      body: await text(incoming),
      response,
    };
    requests.push(request);
    const route = routes[url.pathname];
    if (route === undefined) return response.writeHead(404).end();
    const value = typeof route === "function" ? await route(request) : route;
    if (value !== undefined) response.end(JSON.stringify(value));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests, routes };
}
