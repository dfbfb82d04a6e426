import { asObject } from "@dragoman/core/internal";
import { isNamedById, lookUpById, SetupError, type Sources } from "@dragoman/proxy";
import type { ConfigEditor } from "../config/config-editor";
import { printable, withProgress } from "../terminal/output";
import { type AddOptions, type Draft, unknownPreset } from "./draft-provider";

export interface DraftById {
  draft: Draft;
  /** They have a preset for it. */
  sources: Sources;
  /** To be called once the provider has been tried. */
  savePin(): Promise<void>;
}

/** The draft of a provider that is named by its id at models.dev. Nothing if `id` is not such a one. */
export async function draftById(
  id: string,
  options: AddOptions,
  editor: ConfigEditor,
  sources: Sources,
): Promise<DraftById | undefined> {
  const written = editor.nameAsWritten("providers", id);
  const old = written ? asObject(editor.get(["providers", written])) : {};
  if (!isNamedById(id, old, sources)) {
    if (options.repin) throw new SetupError("--repin is for a provider that is named by its id at models.dev.");
    return undefined;
  }
  const found = await withProgress("Asking models.dev", lookUpById(id, sources, options.repin === true));
  if (!("sources" in found)) {
    if (found.unasked)
      throw new SetupError(`${written ? `${id} is no preset.` : unknownPreset(id).message} ${found.unasked}`);
    if (!written) throw unknownPreset(id, found.ids);
    return undefined;
  }
  if (options.name || options.baseUrl || options.wire) {
    throw new SetupError(
      `${id} takes its name, address and wire from models.dev. For others, run \`dragoman add URL --name NAME\`.`,
    );
  }
  for (const line of found.notices) console.error(printable(line));
  return { ...found, draft: { name: written ?? id, table: { ...old }, places: [] } };
}
