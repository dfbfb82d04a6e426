import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { CodexSandbox } from "@dragoman/fixtures";
import { onTestFinished } from "vitest";

/** Drives `codex app-server` as the Codex App does: with none of the shell's variables, and no Node on PATH. */
export async function openApp({
  binFolder,
  workspace,
  env,
}: Pick<CodexSandbox, "binFolder" | "workspace"> & { env: NodeJS.ProcessEnv }) {
  const child = spawn(process.execPath, [join(binFolder, "codex"), "app-server"], {
    cwd: workspace,
    env: {
      HOME: env.HOME,
      CODEX_HOME: env.CODEX_HOME,
      TMPDIR: env.TMPDIR,
      NODE_OPTIONS: env.NODE_OPTIONS,
      PATH: workspace,
    },
    stdio: ["pipe", "pipe", "ignore"],
  });
  const ended = once(child, "exit");
  const quit = async () => {
    child.kill();
    await ended;
  };
  onTestFinished(quit);
  const messages = new EventEmitter();
  createInterface(child.stdout).on("line", (line) => {
    const message = JSON.parse(line);
    messages.emit(message.method === "error" ? "trouble" : (message.method ?? `reply ${message.id}`), message);
  });

  let lastId = 0;
  async function call(method: string, params: object = {}) {
    const id = ++lastId;
    child.stdin.write(`${JSON.stringify({ id, method, params })}\n`);
    const [{ result, error }] = await once(messages, `reply ${id}`);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }
  await call("initialize", { clientInfo: { name: "test", version: "1" }, capabilities: { experimentalApi: true } });
  child.stdin.write('{"method":"initialized"}\n');

  return {
    call,
    quit,
    next: async (method: string) => (await once(messages, method))[0].params,
    models: async (): Promise<string[]> => (await call("model/list")).data.map(({ model }: { model: string }) => model),
    startThread: async (): Promise<string> => (await call("thread/start", { cwd: workspace })).thread.id,
    async say(threadId: string, text: string, model?: string) {
      const completed = once(messages, "turn/completed");
      await call("turn/start", { threadId, model, input: [{ type: "text", text }] });
      return (await completed)[0].params.turn;
    },
  };
}
