import { asString, isPassthrough, type JsonObject } from "@dragoman/core/internal";
import type { Config } from "../../home/config/schema";
import { isServed } from "../cloud";
import type { Provider } from "../provider";
import type { ModelList } from "./model-cache";

/** These answer only through a batch API. */
const BATCH_ONLY = /:batch$/i;
/** Lists say of many such models that they call tools. */
const OTHER_JOB =
  /\b(?:(?:deep)?research(?!-preview)|deep-research|search|live|realtime|computer-use|robotics|voice(?:chat)?|audio|tts|transcribe|translate|imagen?|nano-banana|safeguard)\b/i;
const CODING = /\b(?:code|coding|swe)\b|coder|codex|codestral|devstral/i;

/** Whether a model's id shows that it is made for another job. Its maker's name, before a slash, says nothing. */
export function cannotCode(model: string): boolean {
  const name = model.slice(model.lastIndexOf("/") + 1);
  return OTHER_JOB.test(name) && !CODING.test(name);
}

/** The ids that a provider is known to serve, other than those that the config has a table for. */
export function knownModels(
  provider: Provider,
  list: ModelList | undefined,
  config: Config,
  codexModels: readonly JsonObject[] = [],
): string[] {
  const { models, preset, baseUrl } = provider;
  if (config.discover === false && Object.keys(models).length > 0) return [];
  const { listed = [], described = [] } = list ?? {};
  // A subscription has no list but Codex's own.
  const own = isPassthrough(provider) ? codexModels.map((entry) => asString(entry.slug)) : [];
  // A preset's model that models.dev no longer has is likely gone.
  const others = described.length > 0 ? described.map(({ id }) => id) : (preset?.models ?? []);
  return [...new Set(listed.length > 0 ? listed.map(({ id }) => id) : [...own, ...others])]
    .filter((model) => !Object.hasOwn(models, model) && !preset?.hidden?.test(model))
    .filter((model) => !BATCH_ONLY.test(model) && isServed(preset, baseUrl, model));
}
