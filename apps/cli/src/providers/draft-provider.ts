import { asObject, COMMON_NAMES, type JsonObject, own } from "@dragoman/core/internal";
import { PRESETS, WIRE_NAMES, type WireName } from "@dragoman/core/model";
import { didYouMean, ENGINE_PRESETS, isProviderName, readBaseUrl, SetupError } from "@dragoman/proxy";
import type { ConfigEditor } from "../config/config-editor";
import { type Place, readingsOf } from "./detect-wire";

export interface AddOptions {
  name?: string;
  baseUrl?: string;
  wire?: string;
  model?: string;
  repin?: boolean;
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
export function draftProvider(target: string, options: AddOptions, editor: ConfigEditor): Draft {
  const wire = readWire(options.wire);
  const base = /^https?:/i.test(target) ? readBaseUrl(target) : undefined;
  checkOptions(base, options);
  // With a name or a wire of its own, a cloud's URL is taken as any other.
  const cloudId = base && !options.name && !wire ? cloudAt(base) : undefined;
  const presetId = base ? (cloudId ?? presetAt(base)) : target.toLowerCase();
  const wanted = (options.name ?? presetId ?? (base ? nameFor(base) : "")).toLowerCase();
  const written = editor.nameAsWritten("providers", wanted);
  const name = written ?? wanted;
  const old = written ? asObject(editor.get(["providers", written])) : undefined;
  const oldUrl = readBaseUrl(String(old?.base_url))?.href;
  // Going on would replace that provider, or send this one's key to its host.
  const taken = new SetupError(`The name ${name} is taken. Choose another with --name, or first remove ${name}.`);
  if (base && !presetId) {
    const places = readingsOf(new URL(target), base, wire);
    const isSame = [base.href, ...places.map((place) => readBaseUrl(place.base_url)?.href)].includes(oldUrl);
    if (old && !isSame) throw taken;
    if (!old && own(PRESETS, wanted)) throw taken;
    return { name, table: { ...old, ...places[0] }, places };
  }
  const isPreset = presetId && own(PRESETS, presetId);
  if (!isPreset && (!old || options.name)) throw unknownPreset(target);
  const isOtherPreset = options.name && String(old?.preset ?? wanted).toLowerCase() !== presetId;
  const isOtherAddress = base && oldUrl && oldUrl !== base.href;
  if (old && (isOtherPreset || isOtherAddress)) throw taken;
  const given = {
    ...(presetId !== wanted && { preset: presetId }),
    ...(wire && { wire }),
    ...(base && cloudId && { base_url: base.href }),
    ...(options.baseUrl && { base_url: options.baseUrl }),
  };
  return { name, table: { ...old, ...given }, places: [] };
}

/** The preset that this address is of. A server with an API of its own is known by its bare origin too. */
function presetAt(base: URL): string | undefined {
  const found = Object.entries(PRESETS).find(([, preset]) => {
    const url = readBaseUrl(preset.baseUrl);
    return url?.href === base.href || (preset.ownsWire && `${url?.origin}/` === base.href);
  });
  return found?.[0];
}

function cloudAt({ hostname }: URL): string | undefined {
  return Object.keys(PRESETS).find((id) => PRESETS[id]?.cloud?.hosts.test(hostname));
}

export function checkOptions(base: URL | undefined, { name, baseUrl }: AddOptions): void {
  if (name !== undefined && !isProviderName(name))
    throw new SetupError("--name takes letters, digits, dots and hyphens.");
  if (base && baseUrl) throw new SetupError("--base-url is for a preset. Give only one of the two URLs.");
  const url = base ?? readBaseUrl(baseUrl ?? "");
  const hasKey = [...(url?.searchParams.keys() ?? [])].some((key) =>
    /key|token|secret|passw|auth|^(?:sig|code)$/i.test(key),
  );
  if (hasKey || url?.username || url?.password) {
    throw new SetupError(
      "That URL holds a key or a login, which must not go in the config. Leave it out; the key is asked for next.",
    );
  }
}

function readWire(text: string | undefined): WireName | undefined {
  const wire = WIRE_NAMES.find((name) => name === text?.toLowerCase());
  if (text && !wire) throw new SetupError(`--wire must be one of: ${WIRE_NAMES.join(", ")}.`);
  return wire;
}

/** `llm.example.com` is `example`, and a local server is named by its port. */
function nameFor({ hostname, port }: URL): string {
  const isLocal = /^[\d.]+$|^\[|^localhost$/.test(hostname);
  if (isLocal) return port ? `local-${port}` : "local";
  return hostname.split(".").at(-2) ?? hostname;
}

/** What was typed may be a key, so it is not repeated. */
export function unknownPreset(target: string, modelsDevIds: readonly string[] = []): SetupError {
  const guess = didYouMean(target, [
    ...Object.keys(PRESETS),
    ...Object.keys(COMMON_NAMES),
    ...Object.keys(ENGINE_PRESETS),
    ...modelsDevIds,
  ]);
  return new SetupError(
    `That is neither a preset nor a URL that starts with http:// or https://.${guess} Any provider's id at models.dev works too. Run \`dragoman add\` to pick from a list.`,
  );
}
