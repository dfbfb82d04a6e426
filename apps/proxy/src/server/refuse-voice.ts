import type { IncomingMessage, ServerResponse } from "node:http";

const VOICE_PATH = /^(?:\/v1)?\/(?:realtime|live)(?:[/?]|$)/;
const LINGER_MS = 2000;
const MESSAGE = "Dragoman does not serve voice. Type your message instead.";

export function isVoiceRequest({ url = "" }: IncomingMessage): boolean {
  return VOICE_PATH.test(url);
}

/** Codex shows the body of a refused call, but not of a refused WebSocket. So that is accepted, and sent an error. */
export async function refuseVoice(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
  if (incoming.headers.upgrade?.toLowerCase() !== "websocket") {
    response.writeHead(400, { "content-type": "text/plain" }).end(MESSAGE);
    return;
  }
  // Only voice needs this library.
  const { WebSocketServer } = await import("ws");
  const server = new WebSocketServer({ noServer: true, maxPayload: 1024 * 1024 });
  server.handleUpgrade(incoming, incoming.socket, Buffer.alloc(0), (socket) => {
    socket.on("error", () => socket.terminate());
    socket.send(JSON.stringify({ type: "error", error: { message: MESSAGE } }));
    // Closed at once, Codex reports the closing and not the error.
    setTimeout(() => socket.terminate(), LINGER_MS).unref();
  });
}
