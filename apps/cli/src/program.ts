import { Command, InvalidArgumentError } from "commander";
import { version } from "../package.json";
import type { ServeOptions } from "./commands/serve";
import { addInstallCommands } from "./install/commands";
import { addObserveCommands } from "./observe/commands";
import type { AddOptions } from "./providers/draft-provider";

type Json = { json?: boolean };

/** The command line. Each action imports its own code, so that a command loads only what it needs. */
export function createProgram(args: string[]): Command {
  const program = new Command("dragoman")
    .description("All of OpenAI's Codex, on any model.")
    .version(version)
    .enablePositionalOptions()
    .showHelpAfterError("Run `dragoman --help` to see what it accepts.");

  program.commandsGroup("Use Codex:").helpCommand(false);
  program
    .command("codex")
    .summary("run Codex through a private proxy")
    .description(
      "Run Codex through a private proxy. Every argument goes to Codex; name a model with -m PROVIDER/MODEL.",
    )
    .argument("[args...]", "Codex's own arguments")
    .helpOption(false)
    .allowUnknownOption()
    .action(async () => {
      const { codex } = await import("./commands/codex");
      // Commander's own list has lost any `--`, which Codex needs to see.
      await codex(args.slice(args.indexOf("codex") + 1));
    });

  program
    .command("add")
    .summary("add a provider, or give one a new key")
    .description("Add a provider, or give one a new key. The key is asked for, or read from stdin.")
    .argument("[provider]", "a preset such as deepseek, or any base URL; without one, pick from a list")
    .option("--name <id>", "the name to give it")
    .option("--base-url <url>", "another address for a preset")
    .option("--wire <wire>", "responses, chat, anthropic or gemini (default: detected)")
    .option("--model <model>", "make this model of its the default")
    .option("--json", "print JSON")
    .action(async (provider: string | undefined, options: AddOptions) =>
      (await import("./commands/add")).add(provider, options),
    );

  program
    .command("remove")
    .description("remove a provider and its stored key")
    .argument("[provider]")
    .option("--json", "print JSON")
    .action(async (provider: string | undefined, options: Json) =>
      (await import("./commands/remove")).remove(provider, options),
    );

  program
    .command("check")
    .description("try a live model with the real Codex; this spends tokens")
    .argument("<model>", "PROVIDER/MODEL, or a route")
    .option("--json", "print JSON")
    .action(async (model: string, options: Json) => (await import("./commands/check")).check(model, options));

  program
    .command("doctor")
    .description("find what is wrong with the set-up, and how to fix it")
    .option("--json", "print JSON")
    .action(async (options: Json) => (await import("./commands/doctor")).doctor(options));

  program
    .command("models")
    .description("list the models that Codex can use")
    .argument("[filter]", "only models whose name holds this text")
    .option("--json", "print JSON")
    .action(async (filter: string | undefined, options: Json) =>
      (await import("./commands/models")).models(filter, options),
    );

  program
    .command("serve")
    .description("run the proxy in the foreground (the default command)")
    .option("--port <number>", "port to listen on, 0 for any free one (default: 7878)", parsePort)
    .option("--host <address>", "address to listen on (default: 127.0.0.1)", parseHost)
    .action(async (options: ServeOptions) => (await import("./commands/serve")).serve(options));

  program
    .command("demo")
    .description("watch the real Codex work with a scripted model: no key, no network")
    .action(async () => (await import("./commands/demo")).demo());

  addObserveCommands(program);
  addInstallCommands(program);
  addTeamCommands(program);
  return program;
}

function addTeamCommands(program: Command): void {
  const team = program
    .commandsGroup("A shared proxy:")
    .command("team")
    .description("give each person a token, or revoke one");
  team
    .command("list", { isDefault: true })
    .description("list the people who have a token")
    .option("--json", "print JSON")
    .action(async (options: Json) => (await import("./commands/team")).listMembers(options));
  team
    .command("add")
    .description("print a new token for a person")
    .argument("<name>")
    .option("--json", "print JSON")
    .action(async (name: string, options: Json) => (await import("./commands/team")).addMember(name, options));
  team
    .command("revoke")
    .description("end a person's token")
    .argument("<name>")
    .action(async (name: string) => (await import("./commands/team")).revokeMember(name));
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}

function parseHost(text: string): string {
  // Node takes an empty host, as `--host "$UNSET"` gives, to mean every interface.
  if (text.trim() === "") throw new InvalidArgumentError("Give an address, such as 127.0.0.1.");
  return text;
}
