import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { createCodexSandbox, dragomanConfig, FAKE_KEY_ENV, quietCodexConfig } from "../../packages/fixtures/src";
import { MAIN } from "../processes/built-proxy";
import { median } from "./client";
import { startProvider } from "./provider";

/** How long the command line takes. For Codex, that is until the provider has its first request. */
export async function measureLaunch(): Promise<[string, number][]> {
  const provider = await startProvider();
  const { root, home, workspace, env: base, remove } = createCodexSandbox();
  const direct = {
    name: "direct",
    base_url: provider.origin,
    env_key: "FAKE_PROVIDER_KEY",
    request_max_retries: 0,
    stream_max_retries: 0,
  };
  writeFileSync(
    join(root, "config.toml"),
    dragomanConfig({ baseUrl: () => provider.origin }, { wires: ["responses"] }),
  );
  writeFileSync(
    join(home, "config.toml"),
    quietCodexConfig({ model: "scripted", model_provider: "direct", model_providers: { direct } }),
  );
  const time = (program: string, ...args: string[]): Promise<number> =>
    median(15, async () => {
      const began = performance.now();
      const run = promisify(execFile)(program, args, {
        cwd: workspace,
        env: { ...base, ...FAKE_KEY_ENV, DRAGOMAN_HOME: root },
      });
      run.child.stdin?.end();
      await run;
      return (provider.askedAt() > began ? provider.askedAt() : performance.now()) - began;
    });
  provider.play("responses", { text: "Done." });
  const turn = ["exec", "--skip-git-repo-check", "Go."];
  try {
    return [
      ["`node -e 0`", await time(process.execPath, "-e", "0")],
      ["`dragoman --help`", await time(process.execPath, MAIN, "--help")],
      ["`codex exec`, to its first request", await time("codex", ...turn)],
      ["`dragoman codex exec`, to its first request", await time(process.execPath, MAIN, "codex", ...turn)],
    ];
  } finally {
    provider.close();
    remove();
  }
}
