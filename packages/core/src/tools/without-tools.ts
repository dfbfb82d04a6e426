import type { ToolSource } from "./collect";

/** The request with its lists of tools emptied, as Codex itself empties them. The history keeps its calls. */
export function withoutTools<Request extends ToolSource>(request: Request): Request {
  const { body, input } = request;
  return {
    ...request,
    body: Array.isArray(body.tools) ? { ...body, tools: [] } : body,
    input: input.map((item) => (item.type === "additional_tools" ? { ...item, tools: [] } : item)),
  };
}
