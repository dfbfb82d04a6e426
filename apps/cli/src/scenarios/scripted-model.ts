import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Call, Exchange, Scenario } from "./scenario";

interface ChatRequest {
  messages: { role: string; content: unknown }[];
  tools?: { function: { name: string } }[];
}

export interface ScriptedModel {
  baseUrl: string;
  exchanges: Exchange[];
  close(): void;
}

/** A Chat Completions server on loopback that plays the script of whichever scenario it is asked. */
export async function startScriptedModel(scenarios: Scenario[]): Promise<ScriptedModel> {
  const exchanges: Exchange[] = [];
  const server = createServer(async (request, response) => {
    try {
      const exchange = answer((await json(request)) as ChatRequest, scenarios);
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

function answer({ messages, tools = [] }: ChatRequest, scenarios: Scenario[]): Exchange {
  const textsOf = (role: string): string[] =>
    messages.filter((each) => each.role === role).map(({ content }) => String(content));
  const scenario = scenarios.find(({ prompt }) => textsOf("user").includes(prompt));
  const next = scenario?.replies[textsOf("assistant").length];
  if (!next) throw new Error("The script has no more replies.");
  const names = tools.map((tool) => tool.function.name);
  return { tools: names, reply: next(textsOf("tool"), names) };
}

function writeStream({ reply }: Exchange, serial: number): string {
  const choice =
    "text" in reply
      ? { delta: { content: reply.text }, finish_reason: "stop" }
      : {
          delta: { tool_calls: reply.calls.map((call, index) => writeCall(call, index, serial)) },
          finish_reason: "tool_calls",
        };
  const usage = {
    prompt_tokens: 100,
    completion_tokens: 10,
    prompt_tokens_details: { cached_tokens: serial > 1 ? 90 : 0 },
  };
  return `data: ${JSON.stringify({ choices: [{ index: 0, ...choice }], usage })}\n\ndata: [DONE]\n\n`;
}

function writeCall({ name, arguments: values }: Call, index: number, serial: number): object {
  return {
    index,
    id: `call_${serial}_${index}`,
    type: "function",
    function: { name, arguments: JSON.stringify(values) },
  };
}
