import { COMMON_NAMES, own } from "@dragoman/core/internal";
import { PRESETS } from "@dragoman/core/model";
import { loadRegistry } from "@dragoman/proxy";
import type { ConfigEditor } from "../config/config-editor";
import { askToPick } from "../terminal/ask";
import { hasTerminal } from "../terminal/output";

/** The preset that a common name such as `claude` stands for. Any other word comes back as it is. */
export async function meantPreset(typed: string, editor: ConfigEditor, env: NodeJS.ProcessEnv): Promise<string> {
  const name = typed.toLowerCase();
  const presets = own(COMMON_NAMES, name);
  if (!presets || editor.nameAsWritten("providers", name)) return typed;
  const areServers = presets.length > 1 && presets.every((id) => PRESETS[id]?.isLocal);
  const meant = areServers ? await chooseServer(presets, env) : presets[0];
  const others = presets.filter((id) => id !== meant);
  console.error(`${name} is ${meant} here.${others.length > 0 ? ` You can also add ${others.join(", ")}.` : ""}`);
  return meant;
}

/** The one that is running, else the user's pick. */
async function chooseServer(ids: readonly [string, ...string[]], env: NodeJS.ProcessEnv): Promise<string> {
  const { providers } = await loadRegistry({ env });
  const running = ids.filter((id) => providers.get(id)?.foundBy === "port");
  if (running.length === 1 || !hasTerminal()) return running[0] ?? ids[0];
  const choices = (running.length > 0 ? running : ids).map((value) => ({
    value,
    label: PRESETS[value]?.name ?? value,
  }));
  return askToPick("Which server?", choices);
}
