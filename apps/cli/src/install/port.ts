import { isDeepStrictEqual } from "node:util";
import { dragomanPaths, readConfig } from "@dragoman/proxy";
import { type Change, installRecordFile, readInstallRecord } from "../codex/install-record";
import { readInstallation } from "../codex/read-installation";
import { findToken, PortReserved, PortTaken } from "../running/shared-proxy";
import { pickFreePort, tryPort } from "../system/free-port";
import { withLock } from "../system/with-lock";
import type { WantedSettings } from "./apply-settings";
import { CodexConfigEditor } from "./codex-config-editor";
import { connectionSettings } from "./provider-settings";

/** The port that the config names, else the one that Codex already uses, else a random one. Never another program's. */
export async function choosePort(env: NodeJS.ProcessEnv, configured: number | undefined): Promise<number> {
  const { port: installedPort, command } = readInstallation(env);
  const port = configured ?? (command.includes("--for-codex") ? installedPort : undefined);
  if (port === undefined) return pickFreePort();
  try {
    const isOurs = (await findToken(env, port)) !== undefined;
    if (!isOurs && (await tryPort(port)) === "reserved") throw new PortReserved(port, env);
    return port;
  } catch (error) {
    const isUnusable = error instanceof PortTaken || error instanceof PortReserved;
    if (configured === undefined && isUnusable) return pickFreePort();
    throw error;
  }
}

/** Points Codex's config away from a port that we cannot have, and tells if it did. A chosen port stays. */
export async function moveOffPort(env: NodeJS.ProcessEnv, taken: number): Promise<boolean> {
  const paths = dragomanPaths(env);
  if (readConfig(paths.config).port !== undefined) return false;
  return withLock(readInstallation(env).path, async () => {
    const { port, home } = readInstallation(env);
    if (home !== paths.home) return false;
    // Another token command was first.
    if (port !== taken) return true;
    const config = CodexConfigEditor.open(env);
    const earlier = readInstallRecord(env);
    const wanted = connectionSettings(env, await pickFreePort());
    for (const [path, value] of wanted) config.set(path, value);
    const changes = earlier?.map((change) => withNewValue(change, wanted));
    config.save(changes && installRecordFile(env, changes));
    return true;
  });
}

/** `uninstall` undoes a change only while the setting has the recorded value. */
function withNewValue(change: Change, wanted: WantedSettings): Change {
  const moved = wanted.find(([path]) => isDeepStrictEqual(path, change.path));
  return moved ? { ...change, after: moved[1] } : change;
}
