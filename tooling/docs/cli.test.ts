import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { codexSwitches } from "../../apps/cli/src/codex/switches";
import { BUILT_IN_TASKS } from "../../apps/cli/src/compare/built-in/tasks";
import { createProgram } from "../../apps/cli/src/program";
import { COMMON_NAMES } from "../../packages/core/src/internal";
import { WIRE_NAMES } from "../../packages/core/src/model/profile";
import { code, table, withGenerated } from "./markdown";

const PAGE = "docs/reference/cli.md";
const program = createProgram([], "0.0.0");
const help = program.createHelp();

const commandsOf = (parent) => help.visibleCommands(parent).filter((command) => command.name() !== "help");
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const sentence = (text) => capitalised(text).replace(/\.?$/, ".");

function commandList() {
  const rows = commandsOf(program).map((command) => [
    `[${code(command.name())}](#dragoman-${command.name()})`,
    sentence(help.subcommandDescription(command)),
  ]);
  return table(["Command", "What it does"], rows);
}

function describeCommand(command) {
  const subcommands = commandsOf(command);
  const description = sentence(command.description());
  if (subcommands.length > 0) return [description, ...subcommands.map(describeCommand)].join("\n\n");
  const options = help.visibleOptions(command).filter(({ long }) => long !== "--help");
  const rows = [
    ...command.registeredArguments.map((each) => [code(each.name()), capitalised(help.argumentDescription(each))]),
    ...options.map((each) => [code(each.flags), capitalised(help.optionDescription(each))]),
  ];
  const usage = options.length > 0 ? help.commandUsage(command) : help.commandUsage(command).replace(" [options]", "");
  const parts = [`\`\`\`text\n${usage}\n\`\`\``, description];
  return (rows.length > 0 ? [...parts, table(["Argument or option", "Meaning"], rows)] : parts).join("\n\n");
}

function commonNames() {
  const byPresets = new Map();
  for (const [name, presets] of Object.entries(COMMON_NAMES)) {
    const cell = presets.map(code).join(", ");
    byPresets.set(cell, [...(byPresets.get(cell) ?? []), code(name)]);
  }
  const rows = [...byPresets].map(([presets, names]) => [names.join(", "), presets]);
  return table(["Common name", "Presets"], rows);
}

function switches() {
  const tables = new Map([["", []]]);
  for (const [path, value] of codexSwitches(() => undefined, [])) {
    const name = path.slice(0, -1).join(".");
    tables.set(name, [...(tables.get(name) ?? []), `${path.at(-1)} = ${JSON.stringify(value).replaceAll(",", ", ")}`]);
  }
  const blocks = [...tables].map(([name, lines]) =>
    [name ? `[${name}]` : "# Codex's config.toml", ...lines].join("\n"),
  );
  return `\`\`\`toml\n${blocks.join("\n\n")}\n\`\`\``;
}

test("the page has every command as its help describes it", async () => {
  const commands = commandsOf(program).map((command) => [`dragoman ${command.name()}`, describeCommand(command)]);
  const parts = { commands: commandList(), "common names": commonNames(), switches: switches() };
  await expect(withGenerated(PAGE, { ...parts, ...Object.fromEntries(commands) })).toMatchFileSnapshot(`../../${PAGE}`);
});

test("the page counts the built-in tasks", () => {
  expect(readFileSync(PAGE, "utf8")).toContain(`${BUILT_IN_TASKS.length} small tasks`);
});

// The program spells them out, because importing them would slow the start of every command.
test("the help of `add` names every wire", () => {
  const { options } = program.commands.find((command) => command.name() === "add");
  const words = options.find(({ long }) => long === "--wire").description.split(/\W+/);
  expect(words).toEqual(expect.arrayContaining([...WIRE_NAMES]));
});

test("the help ends with where the manual starts", () => {
  let output = "";
  createProgram([], "0.0.0")
    .configureOutput({ writeOut: (text) => (output += text) })
    .outputHelp();
  expect(output.trimEnd().split("\n").at(-1)).toContain("docs/getting-started.md");
});
