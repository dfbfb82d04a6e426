import type { Command } from "commander";
import type { JsonOption } from "../terminal/output";

export function addTeamCommands(program: Command): void {
  const team = program
    .commandsGroup("For a team:")
    .command("team")
    .description("manage the tokens that let people use a team's proxy");
  team
    .command("list", { isDefault: true })
    .description("list the people who have a token (the default command)")
    .option("--json", "print JSON")
    .action(async (options: JsonOption) => (await import("../commands/team")).listMembers(options));
  team
    .command("add")
    .description("make a token for a person, and print it once")
    .argument("<name>", "the person's name, as `dragoman usage` will show it")
    .option("--json", "print JSON")
    .action(async (name: string, options: JsonOption) => (await import("../commands/team")).addMember(name, options));
  team
    .command("revoke")
    .description("revoke a person's token")
    .argument("<name>", "the person's name")
    .action(async (name: string) => (await import("../commands/team")).revokeMember(name));
}
