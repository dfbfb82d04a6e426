import type { Command } from "commander";
import type { LogsOptions } from "../commands/logs";
import type { UsageOptions } from "../commands/usage";
import type { JsonOption } from "../terminal/output";
import { oneOf, wholeNumberBetween } from "./option-values";

/** The commands that show and reproduce what happened. */
export function addObserveCommands(program: Command): void {
  program.commandsGroup("See what happened:");
  program
    .command("inspect")
    .description("open the inspector, which shows each turn in your browser")
    .argument("[id]", "the id of a turn to show, from an error or from `dragoman logs`")
    .option("--no-open", "only print the link")
    .action(async (id: string | undefined, options: { open: boolean }) =>
      (await import("../commands/inspect")).inspect(id, options),
    );

  program
    .command("logs")
    .description("list the recent turns (requests from Codex) of every running proxy")
    .option("-f, --follow", "keep running, and show each new turn")
    .option("--json", "print JSON, one turn on each line")
    .action(async (options: LogsOptions) => (await import("../commands/logs")).logs(options));

  program
    .command("usage")
    .description("show tokens used, their cost, and your spending limits")
    .option(
      "--by <group>",
      "show only this table: day, model, agent, user, project or thread",
      oneOf(["day", "model", "agent", "user", "project", "thread"]),
    )
    .option("--days <number>", "how many days to cover, today included", wholeNumberBetween(1, 99_999), 30)
    .option("--json", "print JSON")
    .action(async (options: UsageOptions) => (await import("../commands/usage")).usage(options));

  program
    .command("report")
    .description("write a turn to a redacted file, for a bug report")
    .argument("<id>", "the turn's id, from an error or from `dragoman logs`")
    .option("-o, --output <file>", "where to write it (default: dragoman-report-ID.json)")
    .action(async (id: string, options: { output?: string }) =>
      (await import("../commands/report")).report(id, options),
    );

  program
    .command("replay")
    .description("run the turn in a report again, without calling a provider")
    .argument("<file>", "a file that `dragoman report` wrote")
    .option("--json", "print JSON, with the requests for the provider and the events for Codex")
    .action(async (file: string, options: JsonOption) =>
      (await import("../commands/replay")).replayFile(file, options),
    );
}
