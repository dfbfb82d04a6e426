import type { Command } from "commander";
import type { CompareOptions } from "../commands/compare";
import type { AddOptions } from "../providers/draft-provider";
import type { JsonOption } from "../terminal/output";
import { collect, wholeNumberBetween } from "./option-values";

export function addProviderCommands(program: Command): void {
  program.commandsGroup("Providers and models:");
  program
    .command("add")
    .summary("add a provider or a search engine, or give one a new key")
    .description("Add a provider or a search engine, or give one a new key. The key is asked for, or read from stdin.")
    .argument(
      "[provider]",
      "a preset such as deepseek, an id at models.dev, an engine such as brave, or any base URL; without one, pick from a list",
    )
    .option("--name <id>", "the name to give it")
    .option("--base-url <url>", "another address for a preset")
    .option("--wire <wire>", "responses, chat, anthropic, gemini or ollama (default: detected)")
    .option("--repin", "accept the address and key variable that models.dev now gives the provider")
    .option("--model <model>", "make this model of its the default")
    .option("--json", "print JSON")
    .action(async (provider: string | undefined, options: AddOptions) =>
      (await import("../commands/add")).add(provider, options),
    );

  program
    .command("remove")
    .description("remove a provider or a search engine, and its stored key, or turn off one that was discovered")
    .argument("[provider]")
    .option("--json", "print JSON")
    .action(async (provider: string | undefined, options: JsonOption) =>
      (await import("../commands/remove")).remove(provider, options),
    );

  program
    .command("check")
    .description("try a live model with the real Codex; this spends tokens")
    .argument("<model>", "PROVIDER/MODEL, or a route")
    .option("--json", "print JSON")
    .action(async (model: string, options: JsonOption) => (await import("../commands/check")).check(model, options));

  program
    .command("compare")
    .description("give models the same task, each in a copy of your repository; this spends tokens")
    .argument("[task]", "what to do; without it, the models get the built-in tasks")
    .requiredOption("-m, --model <model>", "a model to try; repeat it for each", collect)
    .option("--test <command>", "a shell command that succeeds if the work is right")
    .option("--runs <count>", "how often each model tries", wholeNumberBetween(1, 100), 1)
    .option("--minutes <count>", "when to stop a run, or its test", wholeNumberBetween(1, 1440), 30)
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
    .argument("[filter]", "only models whose name holds this text")
    .option("--json", "print JSON")
    .action(async (filter: string | undefined, options: JsonOption) =>
      (await import("../commands/models")).models(filter, options),
    );
}
