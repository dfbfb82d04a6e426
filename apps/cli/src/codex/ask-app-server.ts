import type { ChildProcess } from "node:child_process";
import { createInterface } from "node:readline";
import { asObject, type JsonObject, parseJson } from "@dragoman/core/internal";
import { DRAGOMAN } from "./provider-name";

/** Greets a `codex app-server`, makes one request and lets it end. Gives its reply, or `{}` if it ends without one. */
export async function askAppServer(
  { stdin, stdout }: ChildProcess,
  method: string,
  params: object,
): Promise<JsonObject> {
  if (!stdin || !stdout) return {};
  // If Codex ends early, its own words say more than a broken pipe.
  stdin.on("error", () => {});
  const messages = [
    { id: 1, method: "initialize", params: { clientInfo: { name: DRAGOMAN, version: "1" } } },
    { method: "initialized" },
    { id: 2, method, params },
  ];
  stdin.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(""));
  try {
    for await (const line of createInterface(stdout)) {
      const reply = asObject(parseJson(line));
      if (reply.id === 2 || reply.error) return reply;
    }
    return {};
  } finally {
    // Codex ends when its input does.
    stdin.end();
    stdout.resume();
  }
}
