import { asArray, asObject, asString, COMMON_NAMES, own } from "@dragoman/core/internal";
import { PRESETS } from "@dragoman/core/model";
import { isProviderName } from "@dragoman/proxy";
import {
  deletePin,
  ENGINE_PRESETS,
  engineKeyName,
  isEngineId,
  isHeaderKeyName,
  readKeys,
  SetupError,
} from "@dragoman/proxy/setup";
import { tryReadInstallation } from "../codex/read-installation";
import { ConfigEditor, editConfig } from "../config/config-editor";
import { askToPick } from "../terminal/ask";
import type { JsonOption } from "../terminal/output";
import { hasTerminal, printable, printJson } from "../terminal/output";
import { removeEngine } from "./remove-engine";

export async function remove(given: string | undefined, { json }: JsonOption): Promise<void> {
  const { env } = process;
  const editor = new ConfigEditor(env);
  const { routes, roles, discover } = editor.settings;
  const names = editor.namesIn("providers");
  const keys = readKeys(env);
  const engine = asString(asObject(editor.settings.search).engine).trim().toLowerCase();
  const engines = Object.keys(ENGINE_PRESETS)
    .filter(isEngineId)
    .filter((id) => id === engine || keys.has(engineKeyName(id)));
  const providers = [...names.map((name) => name.toLowerCase()), ...[...keys.keys()].filter(isProviderName)];
  const found = discover === false ? [] : Object.keys(PRESETS).filter((id) => keyVariableFor(id, env));
  const ids = [...new Set([...providers, ...found, ...engines])];
  const shouldAsk = !given && hasTerminal() && ids.length > 0;
  const choices = ids.map((value) => ({ value }));
  const picked = shouldAsk ? await askToPick("Remove which provider?", choices) : given;
  const word = picked?.toLowerCase() ?? "";
  const [meant, another] = ids.includes(word)
    ? []
    : (own(COMMON_NAMES, word) ?? []).filter((each) => ids.includes(each));
  const id = meant && !another ? meant : word;
  const variable = discover !== false && keyVariableFor(id, env);
  const preset = discover === false ? undefined : own(PRESETS, id);
  const isDiscovered = Boolean(variable) || preset?.isLocal === true || preset?.settings.auth === "codex-login";
  if (!ids.includes(id) && !isDiscovered)
    throw new SetupError(`Name a provider to remove. Added so far: ${ids.join(", ") || "none"}.`);
  const written = editor.nameAsWritten("providers", id);
  // With no table to delete, or one that only keeps it off, deleting would leave it in use.
  const turnsOff = isDiscovered && (!written || editor.get(["providers", written, "enabled"]) === false);

  if (isEngineId(id) && !providers.includes(id)) return removeEngine(id, { json });

  const isItsModel = (slug: unknown): boolean => asString(slug).toLowerCase().startsWith(`${id}/`);
  await editConfig(env, (latest) => {
    const name = latest.nameAsWritten("providers", id);
    if (name || turnsOff) latest.setTable(["providers", name ?? id], turnsOff ? { enabled: false } : undefined);
    if (isItsModel(latest.settings.default_model)) latest.set(["default_model"], undefined);
    const stored = [...keys.keys()].filter((each) => each === id || isHeaderKeyName(each, id));
    latest.keyChanges = Object.fromEntries(stored.map((each) => [each, undefined]));
  });
  if (isProviderName(id)) await deletePin(env, id);
  const installation = tryReadInstallation(env);

  const namedBy = [
    ...Object.entries(asObject(routes)).flatMap(([route, table]) =>
      asArray(asObject(table).models).some(isItsModel) ? `routes.${route}` : [],
    ),
    ...Object.entries(asObject(roles)).flatMap(([role, slug]) => (isItsModel(slug) ? `roles.${role}` : [])),
  ];
  if (json)
    return printJson({
      provider: id,
      key_deleted: keys.has(id),
      ...(turnsOff && { turned_off: true }),
      still_named_by: namedBy,
    });
  const lines = [
    turnsOff
      ? `Turned ${id} off${keys.has(id) ? " and removed its stored key" : ""}. \`dragoman add ${id}\` turns it on again.`
      : `Removed ${id}${keys.has(id) ? " and its stored key" : ""}.`,
    namedBy.length > 0 && `The config still names it in ${namedBy.join(", ")}. Change that, or those will fail.`,
    installation?.isInstalled &&
      isItsModel(installation.model) &&
      `The Codex App still asks for ${installation.model}. Run \`dragoman install\` to change that.`,
    variable &&
      !turnsOff &&
      `${id} is in use while ${variable} is set. Run \`dragoman remove ${id}\` again to turn it off.`,
  ];
  console.log(printable(lines.filter(Boolean).join("\n")));
}

/** The variable through which a preset is discovered, if it is set. */
function keyVariableFor(id: string, env: NodeJS.ProcessEnv): string | undefined {
  return own(PRESETS, id)?.keyVariables.find((name) => env[name]);
}
