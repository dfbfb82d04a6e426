import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

/** Every way gets as many for one task, its own retries included. A time limit would depend on the machine. */
export const MOST_REQUESTS = 8;
const HEADERS = { "content-type": "application/json" };
const ASKS_THE_MODEL = /\/(?:chat\/completions|responses|api\/chat)$/;
const INPUT_TOKENS = /"(?:prompt_tokens|input_tokens|prompt_eval_count)":(\d+)/g;
const OUTPUT_TOKENS = /"(?:completion_tokens|output_tokens|eval_count)":(\d+)/g;

export interface Exchange {
  path: string;
  request: string;
  status: number;
  reply: string;
}

/** Stands before the model's server, and keeps what passes. */
export interface Meter {
  origin: string;
  /** The exchanges since it was last called. */
  take(): Exchange[];
  /**
   * Refuses the requests of `ask`, and then has the server read the first of them. A fixed prompt can take a CPU longer
   * than Codex waits, which would fail a way's first task.
   */
  warmUp(ask: () => Promise<unknown>): Promise<void>;
  close(): void;
}

export async function startMeter(target: string): Promise<Meter> {
  const exchanges: Exchange[] = [];
  let isWarming = false;
  const server = createServer(async (incoming, outgoing) => {
    const { method, url: path = "/" } = incoming;
    const exchange = { path, request: await text(incoming), status: 0, reply: "" };
    const asksTheModel = ASKS_THE_MODEL.test(path);
    const isRefused = asksTheModel && (isWarming || exchanges.length >= MOST_REQUESTS);
    if (asksTheModel && exchanges.length < MOST_REQUESTS) exchanges.push(exchange);
    if (isRefused) {
      outgoing.writeHead(401).end(JSON.stringify({ error: { message: "This task has had all its requests." } }));
      return;
    }
    const onward = request(target + path, { method, headers: HEADERS }, (reply) => {
      exchange.status = reply.statusCode ?? 0;
      reply.setEncoding("utf8").on("data", (part: string) => {
        exchange.reply += part;
      });
      reply.pipe(outgoing.writeHead(exchange.status, reply.headers));
    });
    onward.on("error", () => outgoing.destroy()).end(exchange.request);
    outgoing.on("close", () => onward.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  async function warmUp(ask: () => Promise<unknown>): Promise<void> {
    isWarming = true;
    await ask();
    isWarming = false;
    const [first] = exchanges.splice(0);
    if (!first) throw new Error("No request reached the server.");
    const sent = request(target + first.path, { method: "POST", headers: HEADERS }).end(first.request);
    await text((await once(sent, "response"))[0]);
  }
  return { origin, take: () => exchanges.splice(0), warmUp, close: () => server.close().closeAllConnections() };
}

/** In and out together, as the server counted them. */
export function countTokens(exchanges: readonly Exchange[]): number {
  const counts = exchanges.flatMap(({ reply }) =>
    [INPUT_TOKENS, OUTPUT_TOKENS].map((pattern) => Number([...reply.matchAll(pattern)].at(-1)?.[1] ?? 0)),
  );
  return counts.reduce((sum, count) => sum + count, 0);
}
