import { emptyRegistry, loadRegistry, type ProxyOptions } from "@dragoman/proxy";
import { describeError } from "../system/describe-error";

export type Loaded = Pick<ProxyOptions, "registry" | "configError">;

/** For a proxy that must start even on a broken config. It then has no provider, and says why. */
export async function loadOrExplain(options: Parameters<typeof loadRegistry>[0]): Promise<Loaded> {
  try {
    return { registry: await loadRegistry(options) };
  } catch (error) {
    return { registry: emptyRegistry(options), configError: describeError(error) };
  }
}
