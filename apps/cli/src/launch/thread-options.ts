import { statSync } from "node:fs";
import type { ThreadOptions } from "@dragoman/proxy";
import { type ConfigFile, readConfigFile } from "../codex/config-files";
import type { ModelChoice } from "./choose-models";
import type { Layers } from "./layers";

/** What the proxy needs to keep this launch's threads in place. Call it after our own writes to Codex's config. */
export function threadOptions({ model, thread }: ModelChoice, { ours, stronger, weaker }: Layers): ThreadOptions {
  const changeTime = ({ path }: ConfigFile): number | undefined => statSync(path, { throwIfNoEntry: false })?.mtimeMs;
  const files = [ours, ...stronger, ...weaker].map((file) => ({ file, changedAt: changeTime(file) }));
  // Before a thread's first turn, the only trace of a `/model` switch is that Codex saved it.
  const mayHaveSwitched = (): boolean =>
    files.some(({ file, changedAt }) => {
      if (changeTime(file) === changedAt) return false;
      const saved = readConfigFile(file.path).settings.model;
      return typeof saved === "string" && saved !== model && (file === ours || saved !== file.settings.model);
    });
  return {
    startModel: () => (mayHaveSwitched() ? undefined : model),
    mayBeUnchosen: (threadId) => !thread?.ids.includes(threadId),
  };
}
