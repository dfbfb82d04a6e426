import { PRESETS } from "@dragoman/core/model";
import { SetupError } from "@dragoman/proxy/home";
import { ENGINE_PRESETS, readModelNames } from "@dragoman/proxy/names";

export type NameKind = "models" | "providers" | "presets";

/** Providers choose their models' names, and some shells insert a completion unquoted. No shell reads these as code. */
const PLAIN_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_./:@+-]*$/u;

export async function readNames(kind: NameKind, env: NodeJS.ProcessEnv): Promise<string[]> {
  if (kind === "presets") return [...Object.keys(PRESETS), ...Object.keys(ENGINE_PRESETS)];
  try {
    return (await readModelNames(env))[kind].filter((name) => PLAIN_NAME.test(name));
  } catch (error) {
    // A broken config is for the command to report, once it is run.
    if (error instanceof SetupError) return [];
    throw error;
  }
}
