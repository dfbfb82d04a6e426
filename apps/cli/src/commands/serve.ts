import type { JsonObject } from "@dragoman/core";
import { dragomanPaths, loadRegistry, loadToken, startProxy } from "@dragoman/proxy";
import { printable } from "../terminal";
import { tuneForServing } from "../tune-runtime";

export interface ServeOptions {
  port?: number;
  host?: string;
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Under `npm start` one Ctrl+C arrives twice: from the terminal, and from npm. */
const ECHO_MS = 500;

export async function serve(options: ServeOptions): Promise<void> {
  tuneForServing();
  const { env } = process;
  const [registry, token] = await Promise.all([loadRegistry({ env }), loadToken(env)]);
  const readCodexModels = async (): Promise<JsonObject[]> =>
    (await import("../codex/bundled-models")).readBundledModels(env);
  const proxy = await startProxy({ ...options, registry, token, readCodexModels, log: console.log });
  const stopRequested = nextStopSignal();

  console.log(`Dragoman is listening on ${proxy.url}/v1`);
  console.log(printable(`Token: in ${env.DRAGOMAN_TOKEN ? "DRAGOMAN_TOKEN" : dragomanPaths(env).token}`));
  if (registry.providers.size === 0) console.error(printable(registry.noProviderAdvice));
  else console.log(printable(`Providers: ${[...registry.providers.keys()].join(", ")}`));

  await stopRequested;
  console.log("Stopping once the open requests finish. Press Ctrl+C to stop at once.");
  await proxy.close();
}

/** Handles one signal only, so that a second one ends the process in the usual way. */
function nextStopSignal(): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      setTimeout(() => {
        for (const signal of STOP_SIGNALS) process.off(signal, stop);
      }, ECHO_MS).unref();
      resolve();
    };
    for (const signal of STOP_SIGNALS) process.on(signal, stop);
  });
}
