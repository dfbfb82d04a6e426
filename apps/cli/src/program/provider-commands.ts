import type { Command } from "commander";
import type { CompareOptions } from "../commands/compare";
import type { AddOptions } from "../providers/draft-provider";
import type { JsonOption } from "../terminal/output";
import { collect, wholeNumberBetween } from "./option-values";

export function addProviderCommands(program: Command): void {
  program.commandsGroup("Providers and models:");
  program
    .command("add")
    .summary("add a provider or a search engine, or replace its key")
    .description(
      "Add a provider or a search engine, or replace its key. Dragoman asks for the key, or reads it from stdin.",
    )
    .argument(
      "[provider]",
      "a preset such as deepseek, a provider's id at models.dev, a search engine such as brave, or a base URL; leave it out to pick from a list",
    )
    .option("--name <id>", "the provider's name, as in NAME/MODEL")
    .option("--base-url <url>", "use this address in place of the preset's")
    .option(
      "--wire <wire>",
      "the provider's protocol: responses, chat, anthropic, gemini, ollama or native (default: the preset's, or detected)",
    )
    .option("--repin", "accept a change that models.dev has made to the provider's address or key variable")
    .option("--model <model>", "make this model of the provider your default model")
    .option("--json", "print JSON")
    .action(async (provider: string | undefined, options: AddOptions) =>
      (await import("../commands/add")).add(provider, options),
    );

  program
    .command("remove")
    .description("remove a provider or a search engine, and its stored key")
    .argument("[provider]", "its name; leave it out to pick from a list")
    .option("--json", "print JSON")
    .action(async (provider: string | undefined, options: JsonOption) =>
      (await import("../commands/remove")).remove(provider, options),
    );

  program
    .command("check")
    .description("test whether a model works with Codex; this spends tokens")
    .argument("<model>", "PROVIDER/MODEL, or a route")
    .option("--json", "print JSON")
    .action(async (model: string, options: JsonOption) => (await import("../commands/check")).check(model, options));

  program
    .command("compare")
    .description("give models the same task, each in a copy of your repository; this spends tokens")
    .usage("[options] -m <model> [task]")
    .argument("[task]", "the message that each model gets; leave it out to run the built-in tasks")
    .requiredOption("-m, --model <model>", "a model or a route to try; repeat the option for each", collect)
    .option("--test <command>", "a shell command that exits with 0 if the work is right")
    .option("--runs <count>", "how many times each model gets each task", wholeNumberBetween(1, 100), 1)
    .option("--minutes <count>", "the time limit for each run, and for each test", wholeNumberBetween(1, 1440), 30)
    .option("--network", "let the model's commands and the test use the network")
    .option("--json", "print JSON")
    .action(async (task: string | undefined, options: CompareOptions) =>
      (await import("../commands/compare")).compare(task, options),
    );

  program
    .command("doctor")
    .description("find what is wrong with the set-up, and how to fix it")
    .option("--json", "print JSON")
    .action(async (options: JsonOption) => (await import("../commands/doctor")).doctor(options));

  program
    .command("models")
    .description("list the models that Codex can use")
    .argument("[filter]", "list only the models whose name contains this text")
    .option("--json", "print JSON")
    .action(async (filter: string | undefined, options: JsonOption) =>
      (await import("../commands/models")).models(filter, options),
    );
}
