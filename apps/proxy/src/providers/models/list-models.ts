import type { JsonObject } from "@dragoman/core";
import type { ModelFacts } from "@dragoman/core/internal";
import { asObject, readModelEntry, readModelPage, WIRES } from "@dragoman/core/internal";
import type { ProviderFetch } from "../credentials";
import { type Provider, providerUrl } from "../provider";
import { LOCAL_LISTS } from "./local-servers";

const MOST_PAGES = 50;
/** An id is shown in terminals and in Codex's picker, so one that is not a plain name is left out. */
const PLAIN_ID = /^[^\s\p{C}]{1,200}$/u;
/** Users name their local models themselves, and may put spaces between the words. */
const PLAIN_WORDS = /^(?! )(?:[^\s\p{C}]| ){1,200}(?<! )$/u;

/** The models that a provider says it serves. Throws if it cannot be asked. */
export async function listModels(provider: Provider, fetchJson: ProviderFetch): Promise<ModelFacts[]> {
  const models = await askForModels(provider, fetchJson);
  const plain = provider.preset?.isLocal ? PLAIN_WORDS : PLAIN_ID;
  return models.filter(({ id }) => plain.test(id));
}

async function askForModels(provider: Provider, fetchJson: ProviderFetch): Promise<ModelFacts[]> {
  const listing = provider.preset?.listing;
  if (listing && listing !== "none") {
    return LOCAL_LISTS[listing](provider, async (path, body) =>
      asObject(await fetchJson(serverUrl(provider, path), body)),
    );
  }
  const firstPage = providerUrl(provider, provider, WIRES[provider.wire].modelList.path);
  const entries = await readPages(firstPage, fetchJson);
  return entries.map(readModelEntry);
}

/** A local server's own API is beside its `/v1`. */
function serverUrl({ baseUrl }: Provider, path: string): URL {
  return new URL(`${baseUrl.origin}${baseUrl.pathname.replace(/\/(?:v1)?$/, "")}${path}`);
}

async function readPages(url: URL, fetchJson: ProviderFetch): Promise<JsonObject[]> {
  const entries: JsonObject[] = [];
  for (let pages = 0; pages < MOST_PAGES; pages++) {
    const { entries: found, next } = readModelPage(await fetchJson(url));
    if (!found && pages === 0) throw new Error("the reply is not a list of models");
    entries.push(...(found ?? []));
    if (!next || next.cursor === url.searchParams.get(next.parameter)) break;
    url.searchParams.set(next.parameter, next.cursor);
  }
  return entries;
}
