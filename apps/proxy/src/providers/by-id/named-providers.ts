import { isDeepStrictEqual } from "node:util";
import { asObject, asString, COMMON_NAMES, type JsonObject, own } from "@dragoman/core/internal";
import type { Preset } from "@dragoman/core/model";
import type { ProviderConfig } from "../../home/config/schema";
import { didYouMean } from "../../home/nearest-name";
import { type Pin, pinPath, readPin, storePin } from "../../home/pins";
import { SetupError } from "../../home/setup-error";
import type { DatabaseResult } from "../models/database";
import { databaseUrl } from "../models/database-url";
import type { Tell } from "../provider";
import { isProviderName, type Missing, presetOfWire, providerTables, type Sources } from "../provider";
import { isSwitchedOff } from "../switched-off";
import { announceChange, announcePin, createPin, presetOfPin, updatePin } from "./pin";
import { readRecord } from "./read-record";

/** Records that repeat a part of another. */
const PART_OF: Readonly<Record<string, string>> = { "google-vertex-anthropic": "google-vertex" };

/** The sources with a preset for each provider that is named by its id. It reads the pins, and asks nobody. */
export function withPinnedPresets(sources: Sources): Sources {
  const builtIn = sources.byId?.builtIn ?? sources.presets;
  const presets = { ...builtIn };
  const pins = new Map<string, Pin>();
  const missing = new Map<string, Missing>();
  for (const [id, table] of tablesById(sources)) {
    const found = presetKnownAs(id, builtIn) ?? pinnedPreset(id, table);
    if (typeof found === "object") presets[id] = found;
    else if (table.enabled === false) continue;
    else if (found) missing.set(id, { problem: found, isPending: false });
    // Where models.dev may not be asked, the table is a mistake in the config, and is refused as one.
    else if (mayAskModelsDev(sources)) missing.set(id, pending(id, "it has not answered yet"));
  }
  return { ...sources, presets, byId: { builtIn, pins, missing } };

  function pinnedPreset(id: string, table: ProviderConfig): Preset | string | undefined {
    try {
      const pin = readPin(sources.env, id);
      if (pin) pins.set(id, pin);
      return pin && presetOfPin(id, pin, table, sources.env);
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      return error.message.replace(/\.$/, "");
    }
  }
}

export function mayAskModelsDev(sources: Sources): boolean {
  return sources.config.discover !== false && databaseUrl(sources) !== undefined;
}

export function pendingIds({ byId }: Sources): string[] {
  return [...(byId?.missing ?? [])].filter(([, { isPending }]) => isPending).map(([id]) => id);
}

/** What the user should hear about these providers each time: why one is missing, or that its record has changed. */
export function noticesById(sources: Sources): string[] {
  const { byId } = sources;
  const problems = [...(byId?.missing.values() ?? [])].map(({ problem }) => `${problem}.`);
  const changes = [...(byId?.pins ?? [])].flatMap(
    ([id, pin]) => (!isSwitchedOff(id, sources) && announceChange(id, pin)) || [],
  );
  return [...problems, ...changes];
}

/** Pins the providers that were waiting for models.dev, and compares the other pins with it. */
export async function settlePins(sources: Sources, database: DatabaseResult, tell: Tell): Promise<Sources> {
  // Another process may have pinned one meanwhile, and that pin stands.
  const latest = withPinnedPresets(sources);
  const failed = new Map<string, Missing>();
  for (const [id, table] of tablesById(latest)) {
    const old = latest.byId?.pins.get(id);
    if (!old && !pendingIds(latest).includes(id)) continue;
    if ("error" in database) {
      if (!old) failed.set(id, pending(id, database.error));
    } else if (old) {
      const pin = updatePin(old, asObject(own(database.records, id)), sources.env);
      if (!isDeepStrictEqual(pin, old)) await storePin(sources.env, id, pin).catch(() => {});
    } else {
      const problem = await pinFirstUse(id, table, database.records, latest, tell);
      if (problem) failed.set(id, { problem, isPending: false });
    }
  }
  const settled = withPinnedPresets(sources);
  const byId = settled.byId && { ...settled.byId, missing: new Map([...settled.byId.missing, ...failed]) };
  return isDeepStrictEqual(byId, sources.byId) ? sources : { ...settled, byId };
}

/** A new pin from a provider's record, or why there can be none. */
export function pinOfRecord(id: string, record: JsonObject, env: Sources["env"]): Pin | string {
  const access = readRecord(record);
  if ("problem" in access) {
    return `${id} cannot be used by its id alone: ${access.problem}. Set base_url, env_key and wire in its table`;
  }
  const pin = createPin(access, env);
  const preset = presetOfPin(id, pin, {}, env);
  return typeof preset === "string" ? preset : pin;
}

/** A preset has the quirks that a record lacks, so it serves its provider under models.dev's id too. */
export function presetKnownAs(id: string, presets: Sources["presets"]): Preset | undefined {
  return Object.values(presets).find(({ metadataId }) => metadataId === (own(PART_OF, id) ?? id));
}

/** Says why not, if it could not be pinned. */
async function pinFirstUse(
  id: string,
  table: ProviderConfig,
  records: JsonObject,
  { env, presets }: Sources,
  tell: Tell,
): Promise<string | undefined> {
  const record = own(records, id);
  if (!record) {
    const ids = [...Object.keys(presets), ...Object.keys(records).filter(isProviderName)];
    const guess = didYouMean(own(COMMON_NAMES, id)?.[0] ?? id, ids);
    return `[providers.${id}] is neither a preset nor a provider of models.dev.${guess} Any other needs a base_url`;
  }
  const pin = pinOfRecord(id, asObject(record), env);
  if (typeof pin === "string") return pin;
  try {
    await storePin(env, id, pin);
  } catch {
    // Unpinned, each start would trust whatever the record says by then.
    return `${id} cannot be pinned, because ${pinPath(env, id)} cannot be written. Set base_url and env_key in its table`;
  }
  tell(announcePin(id, pin, table));
  return undefined;
}

function pending(id: string, why: string): Missing {
  const problem = `${id} is no preset, and models.dev could not say where it is (${why}). Try again, or set base_url and env_key in its table`;
  return { problem, isPending: true };
}

function tablesById(sources: Sources): [string, ProviderConfig][] {
  return providerTables(sources).filter(([id, table]) => isNamedById(id, table, sources));
}

/** Whether a table names its provider by an id alone, for which there is no built-in preset. */
export function isNamedById(id: string, table: JsonObject, { presets, byId }: Sources): boolean {
  const builtIn = byId?.builtIn ?? presets;
  const hasPreset = table.preset || own(builtIn, id) || presetOfWire(asString(table.wire).toLowerCase(), builtIn);
  return isProviderName(id) && !hasPreset && !table.base_url;
}
