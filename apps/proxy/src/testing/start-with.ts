import { onTestFinished } from "vitest";
import { loadRegistry, startProxy } from "../index";
import { homeWith } from "./home";
import { TOKEN } from "./stack";

/** Starts the proxy with exactly this config. */
export async function startWith(config, variables = {}, options = {}) {
  const env = homeWith(config, variables);
  const proxy = await startProxy({ registry: await loadRegistry({ env }), token: TOKEN, port: 0, ...options });
  onTestFinished(() => proxy.close());
  return { ...proxy, env };
}
