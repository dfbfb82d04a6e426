import { asObject, type JsonObject } from "@dragoman/core/internal";
import {
  dragomanPaths,
  ENGINE_PRESETS,
  type EngineId,
  engineKeyName,
  findEngine,
  probeEngine,
  readSources,
  type SearchEngine,
  SetupError,
} from "@dragoman/proxy";
import { editConfig } from "../config/config-editor";
import { type AddOptions, checkOptions } from "../providers/draft-provider";
import { RefusedKey, untilAccepted } from "../providers/refused-key";
import { describeStoredKey, replacesKey } from "../providers/stored-key";
import { askForKey, askForUrl } from "../terminal/ask";
import { hasTerminal, printable, printJson, withProgress } from "../terminal/output";
import { pipeKeyExample } from "../terminal/user-shell";

/** Sets up the one search engine, in place of any other. */
export async function addEngine(id: EngineId, options: AddOptions): Promise<void> {
  const { env } = process;
  if (options.name || options.wire || options.model)
    throw new SetupError(`${id} is a search engine, so it takes no --name, --wire or --model.`);
  checkOptions(undefined, options);
  const sources = readSources({ env });
  const before = sources.config.search?.engine;
  const table = await draftTable(id, asObject(sources.config.search), options);
  const engine = findEngine({ ...sources, config: { search: table } });
  if (!engine) throw new Error("The drafted table names no engine.");
  const { key, result: failure } = await untilAccepted(await takeKey(engine), async (tried) => {
    const found = await withProgress(`Trying ${engine.name}`, probeEngine({ ...engine, key: tried }, env));
    if (found?.code === "bad_key") throw new RefusedKey(`${engine.name} refused the key.`, undefined);
    return found;
  });
  const isKeyReplaced = replacesKey(sources.keys.get(engineKeyName(id)), key);
  await editConfig(env, (latest) => {
    latest.setTable(["search"], table);
    if (key) latest.keyChanges = { [engineKeyName(id)]: key };
  });
  if (options.json)
    return printJson({
      engine: id,
      base_url: engine.baseUrl.href,
      key_stored: Boolean(key),
      key_replaced: isKeyReplaced,
      reached: !failure,
    });
  const paths = dragomanPaths(env);
  const overridingVariable = engine.keyVariables.find((name) => env[name]?.trim() && env[name].trim() !== key);
  const lines = [
    `Added ${engine.name} to ${paths.config}. It searches the web for all models but OpenAI's.`,
    before && before !== id && `It takes the place of ${ENGINE_PRESETS[before].name}.`,
    key && describeStoredKey(isKeyReplaced, env),
    overridingVariable && `${overridingVariable} holds another key, and wins while it is set.`,
    failure && `A trial search failed: ${failure.message}`,
  ];
  console.log(printable(lines.filter(Boolean).join("\n")));
}

async function draftTable(id: EngineId, old: JsonObject, options: AddOptions): Promise<JsonObject> {
  // Another engine's address and variable must not carry over.
  const kept = Object.entries(old).filter(([key]) => old.engine === id || key === "read_pages");
  const table: JsonObject = { engine: id, ...Object.fromEntries(kept) };
  if (options.baseUrl) table.base_url = options.baseUrl;
  if (table.base_url || ENGINE_PRESETS[id].baseUrl) return table;
  if (!hasTerminal()) throw new SetupError("Give its address with --base-url, like http://localhost:8888");
  return { ...table, base_url: await askForUrl("Its address, like http://localhost:8888") };
}

async function takeKey({ id, name, key, keyVariables }: SearchEngine): Promise<string | undefined> {
  if (keyVariables.length === 0) return undefined;
  const given = (await askForKey(`API key for ${name}${key ? " (Enter to keep the one in use)" : ""}`)) || key;
  if (given) return given;
  throw new SetupError(`${id} needs a key. Pipe it in, as in: ${pipeKeyExample(id)}`);
}
