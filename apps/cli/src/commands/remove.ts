import { PRESETS } from "@dragoman/core";
import { asArray, asObject, asString, own } from "@dragoman/core/internal";
import { readKeys, SetupError, storeKeys } from "@dragoman/proxy/setup";
import { ConfigEditor } from "../config-editor";
import { askToPick } from "../providers/ask";
import { hasTerminal, printable, printJson } from "../terminal";

export async function remove(given: string | undefined, { json }: { json?: boolean }): Promise<void> {
  const { env } = process;
  const editor = new ConfigEditor(env);
  const { providers, routes, roles, default_model: defaultModel, discover } = editor.settings;
  const names = Object.keys(asObject(providers));
  const keys = readKeys(env);
  const ids = [...new Set([...names.map((name) => name.toLowerCase()), ...keys.keys()])];
  const picked =
    !given && hasTerminal() && ids.length > 0
      ? await askToPick(
          "Remove which provider?",
          ids.map((value) => ({ value })),
        )
      : given;
  const id = picked?.toLowerCase() ?? "";
  const variable = discover !== false && own(PRESETS, id)?.keyVariables.find((name) => env[name]);
  const stillFound = variable && `${id} is in use while ${variable} is set. Unset it to be rid of ${id}.`;
  if (!ids.includes(id))
    throw new SetupError(stillFound || `Name a provider to remove. Added so far: ${ids.join(", ") || "none"}.`);

  const isOurs = (slug: unknown): boolean => asString(slug).toLowerCase().startsWith(`${id}/`);
  const name = names.find((each) => each.toLowerCase() === id);
  if (name) editor.setTable(["providers", name], undefined);
  if (isOurs(defaultModel)) editor.set(["default_model"], undefined);
  await editor.save();
  if (keys.has(id)) await storeKeys(env, { [id]: undefined });

  const namedBy = [
    ...Object.entries(asObject(routes)).flatMap(([route, table]) =>
      asArray(asObject(table).models).some(isOurs) ? `routes.${route}` : [],
    ),
    ...Object.entries(asObject(roles)).flatMap(([role, slug]) => (isOurs(slug) ? `roles.${role}` : [])),
  ];
  if (json) return printJson({ provider: id, key_deleted: keys.has(id), still_named_by: namedBy });
  const lines = [
    `Removed ${id}${keys.has(id) ? " and its stored key" : ""}.`,
    namedBy.length > 0 && `The config still names it in ${namedBy.join(", ")}. Change that, or those will fail.`,
    stillFound,
  ];
  console.log(printable(lines.filter(Boolean).join("\n")));
}
