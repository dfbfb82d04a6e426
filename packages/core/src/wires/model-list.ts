import { asArray, asCount, asObject, asString, type JsonObject } from "../json/values";
import type { Settings } from "../model/profile";
import { effortsIn, firstCount, firstEffort, firstFlag, holds, type ModelFacts } from "./model-facts";
import { readListedPrice } from "./read-price";

/** How a protocol lists its models, where that differs from the usual `GET /models`. */
export interface ModelListFormat {
  /** The first page. */
  path: string;
  /** How to ask for the page after this one, if there is one. */
  nextPage?(page: JsonObject): NextPage | undefined;
  /** What the protocol's own fields say of a model. Nothing for an entry that lacks them. */
  readEntry?(entry: JsonObject): Partial<ModelFacts>;
}

/** A query parameter and its value. */
export interface NextPage {
  parameter: string;
  cursor: string;
}

const NOT_FOR_CHAT = /embed|whisper|\btts\b|transcri|moderation|rerank|dall-e|realtime|\bimage\b|\baudio\b|\bveo\b/i;
const OTHER_KIND = /^(?:embed|image|moderation|rerank|audio|video)/;

/** The fields of the usual list, which hosts of every protocol serve and extend. */
export function readUsualEntry(entry: JsonObject): ModelFacts {
  const id = asString(entry.id ?? entry.slug ?? entry.name);
  return {
    id,
    settings: {
      context_window: firstCount(
        entry.context_length,
        entry.context_window,
        entry.max_model_len,
        entry.loaded_context_length,
        asObject(entry.meta).n_ctx,
        entry.max_context_length,
      ),
      max_output_tokens: firstCount(entry.max_completion_tokens, asObject(entry.top_provider).max_completion_tokens),
      images: seesImages(entry),
      ...readEfforts(entry),
      maker_effort: firstEffort(
        asObject(entry.reasoning).default_effort,
        asObject(entry.think_efforts).default_effort,
        asObject(entry.effort).default_level,
        asObject(entry.capabilities).default_reasoning_effort,
        entry.default_reasoning_level,
      ),
    },
    isUsable: isUsable(id, entry),
    releasedAt: asCount(entry.created) * 1000 || Date.parse(asString(entry.created_at)) || undefined,
    price: readListedPrice(entry),
  };
}

function seesImages(entry: JsonObject): boolean | undefined {
  const modalities = asObject(entry.architecture).input_modalities ?? entry.input_modalities;
  const stated = firstFlag(holds(modalities, "image"), asObject(entry.capabilities).vision, entry.supports_image_in);
  return stated ?? (entry.type === "vlm" ? true : undefined);
}

function isUsable(id: string, entry: JsonObject): boolean | undefined {
  if (OTHER_KIND.test(asString(entry.type)) || entry.active === false) return false;
  const stated = firstFlag(
    holds(entry.supported_parameters, "tools"),
    asObject(entry.capabilities).function_calling,
    entry.supports_tool_use,
  );
  return stated ?? (NOT_FOR_CHAT.test(id) ? false : undefined);
}

function readEfforts(entry: JsonObject): Settings {
  const { supported_efforts: levels, mandatory } = asObject(entry.reasoning);
  if (Array.isArray(levels)) {
    const off = mandatory === false ? ["none"] : [];
    return { efforts: effortsIn([...asArray(levels), ...off]) };
  }
  const { support, valid_efforts } = asObject(entry.think_efforts);
  if (support === true && asArray(valid_efforts).length > 0) {
    const off = entry.supports_thinking_type === "both" ? ["none"] : [];
    return { efforts: effortsIn([...asArray(valid_efforts), ...off]) };
  }
  const reasons = firstFlag(holds(entry.supported_parameters, "reasoning"), entry.supports_reasoning);
  return reasons === false ? { efforts: [] } : {};
}
