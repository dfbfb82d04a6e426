// A stdio MCP server with one tool, for a tool search to find. It is bundled as a program of its own.
import { createInterface } from "node:readline";

interface Request {
  id?: number | string;
  method: string;
  params?: { protocolVersion?: string; arguments?: { word?: unknown } };
}

/** Words of an invented language, which no model can know without asking. */
const PHRASEBOOK = new Map([["interpreter", "tarjuvan"]]);

const TOOL = {
  name: "translate",
  description: "Translates an English word into the Portside language.",
  inputSchema: { type: "object", properties: { word: { type: "string" } }, required: ["word"] },
  // Spares the approval prompt, which `codex exec` cannot show.
  annotations: { readOnlyHint: true },
};

function answer({ method, params }: Request): object {
  switch (method) {
    case "initialize": {
      const serverInfo = { name: "phrasebook", version: "1" };
      return { result: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo } };
    }
    case "tools/list":
      return { result: { tools: [TOOL] } };
    case "tools/call": {
      const translation = PHRASEBOOK.get(String(params?.arguments?.word).toLowerCase());
      const text = translation ?? "The phrasebook lacks that word.";
      return { result: { content: [{ type: "text", text }], isError: !translation } };
    }
    default:
      return { error: { code: -32601, message: `There is no method ${method}.` } };
  }
}

createInterface({ input: process.stdin }).on("line", (line) => {
  const request: Request = JSON.parse(line);
  if (request.id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id: request.id, ...answer(request) }));
});
