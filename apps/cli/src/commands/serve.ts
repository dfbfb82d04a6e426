import {
  dragomanPaths,
  emptyRegistry,
  findVariableError,
  isLoopback,
  loadRegistry,
  loadToken,
  startProxy,
} from "@dragoman/proxy";
import { newToken } from "@dragoman/proxy/home";
import { askCodexForLogin } from "../codex/ask-for-login";
import { readBundledModels } from "../codex/bundled-models";
import { tryReadInstallation } from "../codex/read-installation";
import { type Loaded, loadOrExplain } from "../providers/load-or-explain";
import { printNoticesById } from "../providers/wait-for-models";
import { ownBuild } from "../running/build";
import { type ProxyRecord, removeRecord, writeRecord } from "../running/records";
import { inspectorFolder } from "../system/inspector-folder";
import { printable } from "../terminal/output";

export interface ServeOptions {
  port?: number;
  host?: string;
}

/** What differs for the proxy that `dragoman token` starts. */
export interface OnDemand {
  log(line: string): void;
  onListening(): void;
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Under `npm start` one Ctrl+C arrives twice: from the terminal, and from npm. */
const DUPLICATE_SIGNAL_MS = 500;

export async function serve(options: ServeOptions, onDemand?: OnDemand): Promise<void> {
  const { env } = process;
  // A token that was made unasked is for this machine only.
  const isLocal = options.host === undefined || isLoopback(options.host);
  const [{ registry, configError }, token] = await Promise.all([
    onDemand ? loadForApp(env) : loadRegistry({ env, isServing: true }).then((registry): Loaded => ({ registry })),
    isLocal ? loadToken(env) : (env.DRAGOMAN_TOKEN?.trim() ?? ""),
  ]);
  const forCodex = {
    readCodexModels: () => readBundledModels(env),
    askCodexForLogin: (renews: boolean) => askCodexForLogin(env, renews),
    mayLackModel,
    hasPredecessors: onDemand !== undefined,
    threads: { mayBeUnchosen },
  };
  const log = onDemand?.log ?? console.log;
  const asked = new AbortController();
  const stopRequests = { key: onDemand ? token : newToken(), onRequest: () => asked.abort() };
  const proxy = await startProxy({
    stopRequests,
    ...options,
    registry,
    configError,
    token,
    ...forCodex,
    inspectorFolder,
    log,
  });
  const stopRequested = nextStopRequest(asked.signal);
  const url = proxy.url.replace("//0.0.0.0:", "//127.0.0.1:").replace("//[::]:", "//[::1]:");
  const record = tryWriteRecord(env, {
    kind: "serve",
    url,
    token,
    build: ownBuild(),
    ...(configError !== undefined && { isStandIn: true, hasBadVariable: findVariableError(env) !== undefined }),
    ...(onDemand ? { isOnDemand: true } : { stopKey: stopRequests.key }),
  });
  onDemand?.onListening();

  console.log(`Dragoman is listening on ${proxy.url}/v1`);
  console.log(printable(`Token: in ${env.DRAGOMAN_TOKEN ? "DRAGOMAN_TOKEN" : dragomanPaths(env).token}`));
  if (registry.providers.size === 0) console.error(printable(configError ?? registry.noProviderAdvice));
  else console.log(printable(`Providers: ${[...registry.providers.keys()].join(", ")}`));
  printNoticesById(registry);

  await stopRequested;
  console.log(`Stopping once the open requests finish.${onDemand ? "" : " Press Ctrl+C to stop at once."}`);
  if (record) removeRecord(record);
  await proxy.close();
}

/** With nobody on the port, the App shows only that it is reconnecting. A turn that fails can say why. */
async function loadForApp(env: NodeJS.ProcessEnv): Promise<Loaded> {
  const options = { env, storedKeysWin: true, isServing: true };
  const variableError = findVariableError(env);
  return variableError ? { registry: emptyRegistry(options), configError: variableError } : loadOrExplain(options);
}

/** A server with a read-only home, as in a container, still serves. */
function tryWriteRecord(env: NodeJS.ProcessEnv, record: Omit<ProxyRecord, "pid">): string | undefined {
  const { home } = dragomanPaths(env);
  try {
    return writeRecord(home, record);
  } catch {
    console.error(printable(`Cannot write to ${home}, so \`dragoman status\` and \`stop\` will not find this proxy.`));
    return undefined;
  }
}

/** Handles one request or signal only, so that a later signal ends the process in the usual way. */
function nextStopRequest(asked: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      setTimeout(() => {
        for (const signal of STOP_SIGNALS) process.off(signal, stop);
      }, DUPLICATE_SIGNAL_MS).unref();
      resolve();
    };
    for (const signal of STOP_SIGNALS) process.on(signal, stop);
    asked.addEventListener("abort", stop);
  });
}

/** Plain `codex` reopens a thread on the model in its config. Any other model is one that the user named. */
function mayBeUnchosen(_threadId: string, model: string): boolean {
  return model === tryReadInstallation(process.env)?.model;
}

function mayLackModel(): boolean {
  const installation = tryReadInstallation(process.env);
  return !installation?.isInstalled || installation.model === undefined;
}
