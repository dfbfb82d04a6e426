import { type Command, Option } from "commander";
import type { ImportOptions } from "../commands/import";
import type { InstallOptions } from "../commands/install";
import type { TokenOptions } from "../commands/token";
import type { JsonOption } from "../terminal/output";
import { wholeNumberBetween } from "./option-values";

/** The commands for the Codex App and IDE. Each imports its own code, because Codex runs `token` very often. */
export function addAppCommands(program: Command): void {
  program.commandsGroup("The Codex App and IDE extension:");
  program
    .command("install")
    .description("make the Codex App, the IDE extension and plain `codex` use Dragoman")
    .option(
      "-y, --yes",
      "do not ask: make the changes, store the keys found in environment variables, and import recent threads",
    )
    .option("--no-import", "do not import your earlier threads")
    .option("-m, --model <model>", "the model for new threads: PROVIDER/MODEL, or a route")
    .action(async (options: InstallOptions) => (await import("../commands/install")).install(options));

  program
    .command("import")
    .description("copy your earlier threads, which Codex hides after `install`")
    .option("--all", "also copy the threads that you last used over 30 days ago")
    .action(async (options: ImportOptions) => (await import("../commands/import")).importCommand(options));

  program
    .command("uninstall")
    .description("undo `install`, and put back Codex's earlier settings")
    .option("-y, --yes", "do not ask first")
    .action(async (options: { yes?: boolean }) => (await import("../commands/uninstall")).uninstall(options));

  program
    .command("status")
    .description("show whether Codex is set up to use Dragoman, and which proxies are running")
    .option("--json", "print JSON")
    .action(async (options: JsonOption) => (await import("../commands/status")).status(options));

  program
    .command("stop")
    .description("stop the background proxy and any `dragoman serve`")
    .action(async () => (await import("../commands/stop")).stop());

  // Users' Codex configs hold this command line, so its options must stay. `--for-codex` marks it as `install`'s.
  program
    .command("token")
    .description("print the proxy's token, and start a background proxy if none is running")
    .option("--home <folder>", "Dragoman's home, in place of DRAGOMAN_HOME or the default folder")
    .option(
      "--port <number>",
      "the proxy's port (default: `port` in the config, or 7878)",
      wholeNumberBetween(1, 65_535),
    )
    .addOption(new Option("--for-codex").implies({ wait: true }).hideHelp())
    .option("--wait", "if another program holds the port, wait until it is free")
    .action(async (options: TokenOptions) => (await import("../commands/token")).token(options));

  program
    .command("serve-on-demand", { hidden: true })
    .requiredOption("--port <number>", "", wholeNumberBetween(1, 65_535))
    .action(async ({ port }: { port: number }) => (await import("../commands/serve-on-demand")).serveOnDemand(port));
}
