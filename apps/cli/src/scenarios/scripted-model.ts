import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Call, Exchange, ScriptedReply } from "./scenario";

interface ChatRequest {
  messages: { role: string; content: unknown }[];
  tools?: { function: { name: string } }[];
}

export interface ScriptedModel {
  baseUrl: string;
  exchanges: Exchange[];
  close(): void;
}

/** A Chat Completions server on loopback that gives these replies, one after each tool result. */
export async function startScriptedModel(replies: ScriptedReply[]): Promise<ScriptedModel> {
  const exchanges: Exchange[] = [];
  const server = createServer(async (request, response) => {
    try {
      const exchange = answer((await json(request)) as ChatRequest, replies);
      exchanges.push(exchange);
      response.writeHead(200, { "content-type": "text/event-stream" }).end(writeStream(exchange, exchanges.length));
    } catch (error) {
      response.writeHead(400).end(JSON.stringify({ error: { message: String(error) } }));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { baseUrl: `http://127.0.0.1:${port}/v1`, exchanges, close: () => server.close().closeAllConnections() };
}

function answer({ messages, tools = [] }: ChatRequest, replies: ScriptedReply[]): Exchange {
  const results = messages.filter(({ role }) => role === "tool");
  const next = replies[results.length];
  if (!next) throw new Error("The script has no more replies.");
  return {
    tools: tools.map((tool) => tool.function.name),
    reply: "call" in next ? next : { text: next.say(String(results.at(-1)?.content)) },
  };
}

function writeStream({ reply }: Exchange, serial: number): string {
  const choice =
    "text" in reply
      ? { delta: { content: reply.text }, finish_reason: "stop" }
      : { delta: { tool_calls: [writeCall(reply.call, serial)] }, finish_reason: "tool_calls" };
  return `data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\ndata: [DONE]\n\n`;
}

function writeCall({ name, arguments: values }: Call, serial: number): object {
  return { index: 0, id: `call_${serial}`, type: "function", function: { name, arguments: JSON.stringify(values) } };
}
