import type { JsonObject, Preset } from "@dragoman/core";
import { asObjects, type ModelFacts, readModelEntry } from "@dragoman/core/internal";
import type { Provider } from "../provider";
import { isSingleModel, readLlamaEntry } from "./llama-server";
import { readOlderStudioEntry, readStudioEntry } from "./lm-studio";
import { type Ask, emptyReply, listOllama } from "./ollama";

type ListLocal = (provider: Provider, ask: Ask) => Promise<ModelFacts[]>;

/** Any program may listen on these ports, so one that was only found there must say that it is the server. */
async function ownedEntries(provider: Provider, ask: Ask): Promise<JsonObject[]> {
  const entries = asObjects((await ask("/v1/models")).data);
  return entries.filter((entry) => provider.foundBy !== "port" || entry.owned_by === provider.preset?.listing);
}

export const LOCAL_LISTS: Record<Exclude<Preset["listing"], "none" | undefined>, ListLocal> = {
  ollama: listOllama,

  async lmstudio(_provider, ask) {
    const { models } = await ask("/api/v1/models").catch(emptyReply);
    if (Array.isArray(models)) return asObjects(models).flatMap(readStudioEntry);
    return asObjects((await ask("/api/v0/models")).data).map(readOlderStudioEntry);
  },

  async vllm(provider, ask) {
    const entries = await ownedEntries(provider, ask);
    return entries.map((entry) => {
      // A LoRA adapter has the context of its base model, and states none of its own.
      const base = entries.find(({ id }) => id === entry.parent) ?? entries[0];
      return readModelEntry({ ...entry, max_model_len: entry.max_model_len ?? base?.max_model_len });
    });
  },

  async llamacpp(provider, ask) {
    const entries = await ownedEntries(provider, ask);
    const takesAnyName = isSingleModel(entries);
    // Asking a router about a model would make it load that model.
    const props = takesAnyName ? await ask("/props").catch(emptyReply) : {};
    return entries.map((entry) => ({ ...readLlamaEntry(entry, props), takesAnyName }));
  },
};
