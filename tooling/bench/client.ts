import { type IncomingMessage, request } from "node:http";
import { functionCall, functionOutput, loadCapture, type Tagged } from "../../packages/fixtures/src";
import { TOKEN } from "../processes/built-proxy";
import { WORD } from "./provider";

/** A real first request from Codex, with tool calls and outputs added until it has about this many bytes. */
export function requestOf(model: string, bytes: number, moreTools: Tagged[] = []): Buffer {
  const {
    input,
    tools = [],
    client_metadata: _,
    prompt_cache_key: __,
    ...rest
  } = loadCapture("01-0.177.4-shell-first-turn").body;
  for (let size = 11_000, at = 0; size < bytes; at++) {
    const pair = [
      functionCall(`c${at}`, "exec_command", { cmd: `cat ${at}.ts` }),
      functionOutput(`c${at}`, `const café = read("${at}");\n`.repeat(120)),
    ];
    input.push(...pair);
    size += JSON.stringify(pair).length;
  }
  return Buffer.from(JSON.stringify({ ...rest, model, input, tools: [...tools, ...moreTools] }));
}

/** Milliseconds to the first word and to the end, on a new connection. Throws unless the reply holds `ending`. */
export async function ask(url: string, body: Buffer, ending: string): Promise<{ first: number; last: number }> {
  const began = performance.now();
  const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(`${url}/v1/responses`, { method: "POST", headers, agent: false }, resolve).on("error", reject).end(body);
  });
  let first = 0;
  let text = "";
  for await (const chunk of response.setEncoding("utf8")) {
    text += chunk;
    if (!first && chunk.includes(WORD)) first = performance.now() - began;
  }
  const last = performance.now() - began;
  if (!text.includes(ending)) throw new Error(`A stream did not complete: ${text.slice(-200)}`);
  return { first, last };
}

/** The median of several runs, one after another. */
export async function median(runs: number, measure: () => Promise<number>): Promise<number> {
  const values: number[] = [];
  while (values.length < runs) values.push(await measure());
  return middleOf(values);
}

export function middleOf(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}
