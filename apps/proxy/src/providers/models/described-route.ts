import { asObject, asString, WIRES } from "@dragoman/core/internal";
import { type JsonObject, WIRE_NAMES, type WireName } from "@dragoman/core/model";
import { readBaseUrl } from "../base-url";
import type { Provider } from "../provider";

/** The wire and the URL that models.dev gives one model. `modelUrl` decides whether that URL may be used. */
export function describedRoute(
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
