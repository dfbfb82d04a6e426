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
    .description("open the inspector in a browser")
    .argument("[id]", "the turn to show")
    .option("--no-open", "only print the link")
    .action(async (id: string | undefined, options: { open: boolean }) =>
      (await import("../commands/inspect")).inspect(id, options),
    );

  program
    .command("logs")
    .description("show the recent turns of every running proxy")
    .option("-f, --follow", "keep showing new ones")
    .option("--json", "print one JSON object to a line")
    .action(async (options: LogsOptions) => (await import("../commands/logs")).logs(options));

  program
    .command("usage")
    .description("show tokens, cost and limits")
    .option(
      "--by <group>",
      "show only this table: day, model, agent, user, project or thread",
      oneOf(["day", "model", "agent", "user", "project", "thread"]),
    )
    .option("--days <number>", "how many days, today included", wholeNumberBetween(1, 99_999), 30)
    .option("--json", "print JSON")
    .action(async (options: UsageOptions) => (await import("../commands/usage")).usage(options));

  program
    .command("report")
    .description("write a redacted file that reproduces a turn")
    .argument("<id>", "the turn's id, from an error or from `dragoman logs`")
    .option("-o, --output <file>", "where to write it (default: dragoman-report-ID.json)")
    .action(async (id: string, options: { output?: string }) =>
      (await import("../commands/report")).report(id, options),
    );

  program
    .command("replay")
    .description("run a report through the pipeline, offline")
    .argument("<file>")
    .option("--json", "print JSON, with the upstream requests and Codex's events")
    .action(async (file: string, options: JsonOption) =>
      (await import("../commands/replay")).replayFile(file, options),
    );
}
