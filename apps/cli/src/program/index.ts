import { Argument, Command } from "commander";
import type { ServeOptions } from "../commands/serve";
import { addAppCommands } from "./app-commands";
import { addObserveCommands } from "./observe-commands";
import { oneOf, parseHost, wholeNumberBetween } from "./option-values";
import { addProviderCommands } from "./provider-commands";
import { addTeamCommands } from "./team-commands";

const SHELLS = ["bash", "zsh", "fish", "powershell"];

/** The command line. Each action imports its own code, so that a command loads only what it needs. */
export function createProgram(args: string[], version: string): Command {
  const program = new Command("dragoman")
    .description("All of OpenAI's Codex, on any model.")
    .version(version)
    .enablePositionalOptions()
    .showHelpAfterError("Run `dragoman --help` to see what it accepts.")
    .addHelpText("after", "\nThe manual starts at docs/getting-started.md in Dragoman's repository.");

  program.commandsGroup("Use Codex:");
  program
    .command("codex")
    .summary("run Codex on your providers' models")
    .description(
      "Run Codex on your providers' models, through a proxy that ends when Codex does. Name a model with `-m PROVIDER/MODEL`. `dragoman exec` is short for `dragoman codex exec`.",
    )
    .argument("[args...]", "passed on to Codex, such as `resume --last`")
    .helpOption(false)
    .allowUnknownOption()
    .action(async () => {
      const { codex } = await import("../commands/codex");
      // Commander's own list has lost any `--`, which Codex needs to see.
      await codex(args.slice(args.indexOf("codex") + 1));
    });

  program
    .command("serve")
    .description("run only the proxy, in the foreground (the default command)")
    .option(
      "--port <number>",
      "the port to listen on, or 0 for any free port (default: `port` in the config, or 7878)",
      wholeNumberBetween(0, 65_535),
    )
    .option("--host <address>", "the address to listen on (default: 127.0.0.1)", parseHost)
    .action(async (options: ServeOptions) => (await import("../commands/serve")).serve(options));

  program
    .command("demo")
    .description("watch Codex work with a scripted model; needs no key or network")
    .action(async () => (await import("../commands/demo")).demo());

  addProviderCommands(program);
  addObserveCommands(program);
  addAppCommands(program);
  addTeamCommands(program);
  program
    .commandsGroup("Help:")
    .command("completion")
    .description("print the Tab completion script for your shell")
    .addArgument(new Argument("<shell>", "your shell").choices(SHELLS).argParser(oneOf(SHELLS)))
    .action(async (shell: string) => (await import("../commands/completion")).printScript(shell));
  program.helpCommand("help [command]", "show what a command accepts");
  return program;
}
