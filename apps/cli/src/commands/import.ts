import { loadRegistry, SetupError } from "@dragoman/proxy";
import { readInstallation } from "../codex/read-installation";
import { countThreads, findHiddenThreads, importThreads, RECENT_DAYS } from "../install/import-threads";

export interface ImportOptions {
  all?: boolean;
}

export async function importCommand({ all }: ImportOptions): Promise<void> {
  const { env } = process;
  if (!readInstallation(env).isInstalled) {
    throw new SetupError(
      "Codex is not set to use Dragoman, so it would hide the copies. Run `dragoman install` first.",
    );
  }
  const threads = await findHiddenThreads(env, all);
  if (threads.length > 0) await importThreads(threads, await loadRegistry({ env }));
  else console.log(`No thread${all ? "" : ` of the last ${RECENT_DAYS} days`} is left to import.`);
  const older = all ? [] : await findHiddenThreads(env, true);
  if (older.length > 0)
    console.log(
      `\`dragoman import --all\` copies ${countThreads(older)} that you last used over ${RECENT_DAYS} days ago.`,
    );
}
