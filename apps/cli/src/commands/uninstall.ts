import { withVariables } from "@dragoman/proxy/home";
import { deleteInstallRecord, readInstallRecord } from "../codex/install-record";
import { PROVIDER } from "../codex/provider-name";
import { readInstallation } from "../codex/read-installation";
import { restoreSettings } from "../install/apply-settings";
import { CodexConfigEditor } from "../install/codex-config-editor";
import { recogniseOurModels } from "../install/our-models";
import { findRunningProxies } from "../running/find-running-proxies";
import { stopProxy } from "../running/stop-proxy";
import { askToConfirm } from "../terminal/ask";
import { hasTerminal } from "../terminal/output";

export async function uninstall({ yes }: { yes?: boolean }): Promise<void> {
  const { home, port } = readInstallation(process.env);
  const env = withVariables(process.env, home ? { DRAGOMAN_HOME: home } : {});
  const config = CodexConfigEditor.open(env);
  const changes = readInstallRecord(env);
  restoreSettings(config, changes ?? [], recogniseOurModels(env));
  if (!config.isChanged) return console.log("Codex is not set to use Dragoman, so there is nothing to undo.");

  config.printDiff();
  if (!yes && hasTerminal() && !(await askToConfirm("Make these changes?"))) return console.log("Nothing was changed.");
  config.save();
  if (changes) deleteInstallRecord(env);
  else
    console.log(
      "The record of what `install` replaced is missing or unreadable. Check the file for settings to put back.",
    );
  console.log(
    "Codex no longer uses Dragoman. Restart the Codex App or your IDE, and it lists your earlier threads again.",
  );
  if (config.get(PROVIDER)) {
    console.log(
      "[model_providers.dragoman] stays, because Codex needs it to open the threads that you made meanwhile.",
    );
  }

  const proxies = await findRunningProxies(env);
  const started = proxies.find(({ isOnDemand, url }) => isOnDemand && url.endsWith(`:${port}`));
  if (started)
    await stopProxy(started).catch(() =>
      console.log("The proxy is still running. Quit Codex, then run `dragoman stop`."),
    );
}
