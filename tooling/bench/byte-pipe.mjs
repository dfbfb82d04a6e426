// The floor for any Node proxy: it forwards bytes both ways, and looks at none of them.
import { Agent, createServer, request } from "node:http";

const [target, port] = process.argv.slice(2);
const agent = new Agent({ keepAlive: true });
createServer((incoming, response) => {
  if (incoming.method === "GET") return response.end();
  const forwarded = request(target, { method: "POST", agent }, (reply) => reply.pipe(response.writeHead(200)));
  incoming.pipe(forwarded);
}).listen(Number(port), "127.0.0.1");
