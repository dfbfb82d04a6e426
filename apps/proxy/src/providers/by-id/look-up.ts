import { asObject, type JsonObject, own } from "@dragoman/core/internal";
import type { Preset } from "@dragoman/core/model";
import { type Pin, readPin, storePin } from "../../home/pins";
import { SetupError } from "../../home/setup-error";
import { loadDatabase } from "../models/database";
import { databaseUrl } from "../models/database-url";
import { isProviderName, providerTables, type Sources } from "../provider";
import { pinOfRecord, presetKnownAs } from "./named-providers";
import { announceChange, createPin, describeAccess, presetOfPin } from "./pin";

export interface FoundById {
  /** They have a preset under the id. */
  sources: Sources;
  /** What to show before a key is sent. */
  notices: string[];
  savePin(): Promise<void>;
}

export interface NotFoundById {
  /** Why models.dev may have it all the same. */
  unasked?: string;
  /** The ids that it has, if it was asked. */
  ids?: string[];
}

const LOOK_UP_MS = 60_000;
/** The provider may be newer than a day-old copy. */
const RECENT_MS = 5 * 60_000;

/** Finds a provider that is being added by its id at models.dev, and stores nothing yet. */
export async function lookUpById(
  id: string,
  sources: Sources,
  acceptsChange: boolean,
): Promise<FoundById | NotFoundById> {
  const { config, env, presets } = sources;
  const withPreset = (preset: Preset): Sources => ({ ...sources, presets: { ...presets, [id]: preset } });
  const known = presetKnownAs(id, sources.byId?.builtIn ?? presets);
  if (known) return { sources: withPreset(known), notices: [], savePin: async () => {} };

  const table = providerTables(sources).find(([name]) => name === id)?.[1];
  const old = readPin(env, id);
  const isWanted = config.discover !== false || config.models_dev_url || table || acceptsChange;
  let pin: Pin | undefined;
  if (old && !acceptsChange) pin = { ...old, ...createPin(old.access, env, old.values) };
  // What is accepted is what the user was shown, whatever the record says by now.
  else if (old?.offered) pin = createPin(old.offered, env, old.values);
  else if (isWanted && databaseUrl(sources)) {
    const database = await loadDatabase(sources, AbortSignal.timeout(LOOK_UP_MS), RECENT_MS);
    if ("error" in database)
      return { unasked: `models.dev, which knows more providers, did not load (${database.error}).` };
    pin = pinIn(database.records, id, env);
    if (!pin) return { ids: Object.keys(database.records).filter(isProviderName) };
  } else if (databaseUrl(sources)) {
    return { unasked: "Under discover = false, a provider is looked up at models.dev only with --repin." };
  }
  if (!pin) return {};

  const found = pin;
  const preset = presetOfPin(id, found, table ?? {}, env);
  if (typeof preset === "string") throw new SetupError(`${preset}.`);
  return {
    sources: withPreset(preset),
    notices: [announceChange(id, found) ?? `${id} is from models.dev: ${describeAccess(found.access, table)}.`],
    savePin: () => storePin(env, id, found),
  };
}

function pinIn(records: JsonObject, id: string, env: Sources["env"]): Pin | undefined {
  const record = own(records, id);
  const pin = record === undefined ? undefined : pinOfRecord(id, asObject(record), env);
  if (typeof pin === "string") throw new SetupError(`${pin}.`);
  return pin;
}
