import { chain, createRewriter, type ServerEvent, type Stage } from "@dragoman/sse";

const dropPings: Stage<ServerEvent> = (next) => ({
  push: (event) => event.event === "ping" || next.push(event),
  end: () => next.end(),
});

function setModel(model: string): Stage<ServerEvent> {
  const rename = (data: string): string => (data === "[DONE]" ? data : JSON.stringify({ ...JSON.parse(data), model }));
  return (next) => ({ push: (event) => next.push({ ...event, data: rename(event.data) }), end: () => next.end() });
}

/** Relays a Chat Completions stream under another model name: `pipeline(renameModel(reply.body, name), response)`. */
export async function* renameModel(upstream: AsyncIterable<Uint8Array>, model: string): AsyncGenerator<string> {
  const rewriter = createRewriter(chain(dropPings, setModel(model)));
  for await (const chunk of upstream) yield rewriter.push(chunk);
  yield rewriter.end();
}
