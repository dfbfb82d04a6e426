import { codexRequest } from "@dragoman/fixtures";
import { CHAT } from "../../testing/machine";
import { TOKEN } from "./inspector";

interface TurnOptions {
  thread?: string;
  model?: string;
  input?: ReturnType<typeof codexRequest>["input"];
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** One request as Codex sends it, for tests that need more turns than Codex could make in time. Gives the reply. */
export async function sendTurn(origin: string, options: TurnOptions = {}): Promise<string> {
  const { thread = "thread-a", model = CHAT, input, headers, signal = null } = options;
  const response = await fetch(`${origin}/v1/responses`, {
    method: "POST",
    headers: { authorization: `Bearer ${TOKEN}`, "content-type": "application/json", "thread-id": thread, ...headers },
    body: JSON.stringify(codexRequest({ model, ...(input && { input }) })),
    signal,
  });
  return response.text();
}
