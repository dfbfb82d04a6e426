import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { replaceFile } from "@dragoman/proxy/home";
import type { ConfigFile } from "../codex/config-files";
import { DRAGOMAN } from "../codex/provider-name";

// Codex refuses unknown keys under --strict-config but keeps comments, so a comment records the model that we wrote.
const DEFAULT_NOTE = /^# dragoman v1: default model (".*")\r?\n/m;

/** The model that the user chose with `/model`, as opposed to a default that we wrote. */
export function savedModel({ text, settings: { model } }: ConfigFile): string | undefined {
  if (typeof model !== "string") return undefined;
  const isOurDefault = DEFAULT_NOTE.exec(text)?.[1] === JSON.stringify(model);
  return isOurDefault ? undefined : model;
}

/** Makes the profile name our provider and, unless the user chose a model, `defaultModel`. All else is kept. */
export async function updateProfile(profile: ConfigFile, defaultModel: string): Promise<void> {
  const saved = savedModel(profile);
  const model = saved ?? defaultModel;
  const { settings } = profile;
  // Once the user has chosen, the note goes, so that choosing the old default again counts as a choice.
  const staleNote = saved !== undefined && DEFAULT_NOTE.test(profile.text);
  if (settings.model === model && settings.model_provider === DRAGOMAN && !staleNote) return;

  const { TomlEditor } = await import("../toml/toml-editor");
  const editor = new TomlEditor(profile.text.replace(DEFAULT_NOTE, ""));
  editor.set(["model_provider"], DRAGOMAN);
  editor.set(["model"], model);
  // Left beside the new model, this would pass for a choice that was made for it.
  if (typeof settings.model === "string" && settings.model !== model && settings.model_reasoning_effort === "none") {
    editor.set(["model_reasoning_effort"], undefined);
  }
  const note = saved === undefined ? `# dragoman v1: default model ${JSON.stringify(model)}\n` : "";
  await mkdir(dirname(profile.path), { recursive: true });
  replaceFile(profile.path, note + editor.text);
}
