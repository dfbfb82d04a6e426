// The floor for any Node translator: it parses and writes again the request and each event, and changes nothing.
import { Agent, createServer, request } from "node:http";

const [target, port] = process.argv.slice(2);
const agent = new Agent({ keepAlive: true });
const rewrite = (json) => JSON.stringify(JSON.parse(json));

function relay(reply, response) {
  let rest = "";
  reply.setEncoding("utf8").on("end", () => response.end());
  reply.on("data", (chunk) => {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop();
    response.write(
      lines.map((line) => (line.startsWith("data: {") ? `data: ${rewrite(line.slice(6))}\n` : `${line}\n`)).join(""),
    );
  });
}

createServer(async (incoming, response) => {
  if (incoming.method === "GET") return response.end();
  const body = rewrite(Buffer.concat(await incoming.toArray()).toString());
  request(target, { method: "POST", agent }, (reply) => relay(reply, response)).end(body);
}).listen(Number(port), "127.0.0.1");
