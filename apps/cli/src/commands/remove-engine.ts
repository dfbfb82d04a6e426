import { asObject } from "@dragoman/core/internal";
import { type EngineId, engineKeyName, readKeys } from "@dragoman/proxy/setup";
import { editConfig } from "../config/config-editor";
import { type JsonOption, printJson } from "../terminal/output";

export async function removeEngine(id: EngineId, { json }: JsonOption): Promise<void> {
  const { env } = process;
  const hasKey = readKeys(env).has(engineKeyName(id));
  await editConfig(env, (latest) => {
    const { engine, read_pages } = asObject(latest.settings.search);
    // `read_pages` also holds for the providers' own search.
    const rest = read_pages === undefined ? undefined : { read_pages };
    if (String(engine).trim().toLowerCase() === id) latest.setTable(["search"], rest);
    if (hasKey) latest.keyChanges = { [engineKeyName(id)]: undefined };
  });
  if (json) return printJson({ engine: id, key_deleted: hasKey });
  console.log(`Removed ${id}${hasKey ? " and its stored key" : ""}.`);
}
