import { PRESETS, WIRE_NAMES, type WireName } from "@dragoman/core";
import { asObject, type JsonObject, own } from "@dragoman/core/internal";
import { readBaseUrl, SetupError } from "@dragoman/proxy";
import { closest } from "fastest-levenshtein";
import { type Place, readingsOf } from "./detect-wire";

export interface AddOptions {
  name?: string;
  baseUrl?: string;
  wire?: string;
  model?: string;
  json?: boolean;
  /** Codex starts next, so there is no step to advise. */
  isFirstUse?: boolean;
}

/** A provider's table before it is tried. */
export interface Draft {
  /** As it is, or will be, written in the config. */
  name: string;
  table: JsonObject;
  /** For a URL: what it may turn out to be. */
  places: Place[];
}

/** `target` is a preset, a URL, or a provider that is there already and gets a new key. */
export function draftProvider(target: string, options: AddOptions, existing: JsonObject): Draft {
  const wire = readWire(options.wire);
  const base = /^https?:/i.test(target) ? readBaseUrl(target) : undefined;
  const presetId = base
    ? Object.keys(PRESETS).find((id) => readBaseUrl(PRESETS[id]?.baseUrl ?? "")?.href === base.href)
    : target.toLowerCase();
  const wanted = (options.name ?? presetId ?? (base ? nameFor(base) : "")).toLowerCase();
  const name = Object.keys(existing).find((each) => each.toLowerCase() === wanted) ?? wanted;
  const old = Object.hasOwn(existing, name) ? asObject(existing[name]) : undefined;
  if (base && !presetId) {
    const isElsewhere = old ? readBaseUrl(String(old.base_url))?.origin !== base.origin : own(PRESETS, wanted);
    if (isElsewhere) throw new SetupError(`The name ${name} is taken. Choose another with --name.`);
    const places = readingsOf(new URL(target), base, wire);
    // A login in the URL is kept, so that it is refused and not silently dropped.
    return { name, table: { ...old, ...places[0], ...(base.username && { base_url: target }) }, places };
  }
  const isPreset = presetId && own(PRESETS, presetId);
  if (!isPreset && (!old || options.name)) throw unknownPreset(target);
  const given = {
    ...(presetId !== wanted && { preset: presetId }),
    ...(wire && { wire }),
    ...(options.baseUrl && { base_url: options.baseUrl }),
  };
  return { name, table: { ...old, ...given }, places: [] };
}

function readWire(text: string | undefined): WireName | undefined {
  const wire = WIRE_NAMES.find((name) => name === text?.toLowerCase());
  if (text && !wire) throw new SetupError(`--wire must be one of: ${WIRE_NAMES.join(", ")}.`);
  return wire;
}

/** `llm.example.com` is `example`, and a local server is named by its port. */
function nameFor({ hostname, port }: URL): string {
  const labels = hostname.split(".");
  return /^[\d.]+$|^\[|^localhost$/.test(hostname) ? `local${port && `-${port}`}` : (labels.at(-2) ?? hostname);
}

/** What was typed may be a key, so it is not repeated. */
function unknownPreset(target: string): SetupError {
  const guess =
    target.length < 20 && !/[.:]/.test(target)
      ? ` Did you mean ${closest(target.toLowerCase(), Object.keys(PRESETS))}?`
      : "";
  return new SetupError(
    `That is neither a preset nor a URL that starts with http:// or https://.${guess} Run \`dragoman add\` to pick from a list.`,
  );
}
