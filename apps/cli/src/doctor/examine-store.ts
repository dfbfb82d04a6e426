import { type Registry, readStoreUrl, Store } from "@dragoman/proxy";
import { type Finding, ok, problem } from "./finding";

const ADVICE = "Start it, or correct store_url. Until then, each replica keeps its own count.";

export async function examineStore({ config }: Registry): Promise<Finding[]> {
  const address = readStoreUrl(config.store_url);
  if (!address) return [];
  const store = await Store.open(address);
  const { trouble } = store;
  await store.close();
  if (trouble === undefined) return [ok("Store", `${address.label} answers.`)];
  return [problem("Store", `${address.label} cannot be used: ${trouble}`, ADVICE)];
}
