import {
  asArray,
  asObject,
  asObjects,
  asString,
  effortsIn,
  firstCount,
  firstFlag,
  holds,
  type ModelFacts,
  makerEffort,
  own,
  readDescribedPrice,
  WIRES,
} from "@dragoman/core/internal";
import { type Effort, type JsonObject, WIRE_NAMES, type WireName } from "@dragoman/core/model";
import { readBaseUrl } from "../base-url";
import type { Provider, Sources } from "../provider";

/** What the models.dev database says of one provider's models. It is found by its preset, else by its URL. */
export function describeModels(database: JsonObject, provider: Provider, presets: Sources["presets"]): ModelFacts[] {
  const { preset, baseUrl } = provider;
  const id = preset?.metadataId ?? Object.keys(presets).find((name) => presets[name] === preset);
  const isAtUrl = (each: JsonObject): boolean => readBaseUrl(asString(each.api))?.href === baseUrl.href;
  const record = asObject(id ? own(database, id) : asObjects(Object.values(database)).find(isAtUrl));
  return Object.entries(asObject(record.models)).map(([model, fields]) => {
    const entry = asObject(fields);
    const limit = asObject(entry.limit);
    const cost = asObject(entry.cost);
    const route = describedRoute(record, entry, provider);
    return {
      id: model,
      baseUrl: route.baseUrl,
      settings: {
        context_window: firstCount(limit.input, limit.context),
        max_output_tokens: firstCount(limit.output),
        images: holds(asObject(entry.modalities).input, "image"),
        efforts: readEfforts(entry),
        // It gives no default level, but it knows whose model an alias such as `glm-latest` is.
        maker_effort: makerEffort(asString(entry.canonical_model_id)),
        wire: route.wire,
      },
      isUsable:
        entry.status === "deprecated" || holds(asObject(entry.modalities).output, "text") === false
          ? false
          : firstFlag(entry.tool_call),
      releasedAt: Date.parse(asString(entry.release_date)) || undefined,
      price: readDescribedPrice(cost),
    };
  });
}

function readEfforts({ reasoning, reasoning_options: given }: JsonObject): Effort[] | undefined {
  if (reasoning === false) return [];
  if (!Array.isArray(given)) return undefined;
  const option = (type: string): JsonObject | undefined => asObjects(given).find((each) => each.type === type);
  const effort = option("effort");
  let levels: readonly unknown[] = [];
  if (effort) levels = asArray(effort.values);
  else if (option("budget_tokens")) levels = ["low", "medium", "high"];
  else if (option("toggle")) levels = ["high"];
  return effortsIn(option("toggle") ? ["none", ...levels] : levels);
}

/** The wire and the URL that models.dev gives one model. `modelUrl` decides whether that URL may be used. */
function describedRoute(
  record: JsonObject,
  entry: JsonObject,
  { preset, baseUrl }: Provider,
): { wire?: WireName | undefined; baseUrl?: string | undefined } {
  if (!preset?.mixesWires) return {};
  const { npm, shape, api } = asObject(entry.provider);
  const wire = wireWith("modelsDevShape", shape) ?? wireWith("modelsDevPackage", npm ?? record.npm);
  // A record's paths say nothing of a provider that is reached at another address.
  const isAtRecord = readBaseUrl(asString(record.api))?.href === baseUrl.origin + baseUrl.pathname;
  return { wire, baseUrl: (isAtRecord && asString(api)) || undefined };
}

export function wireWith(field: "modelsDevShape" | "modelsDevPackage", value: unknown): WireName | undefined {
  return WIRE_NAMES.find((wire) => value !== undefined && !WIRES[wire].isPassthrough && WIRES[wire][field] === value);
}
