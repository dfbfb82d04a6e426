import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createMachine, MAIN, scratchFolder, write } from "./testing/machine";

/** Runs the built command, and gives the text of the files that it had loaded when it ended or started a program. */
async function codeLoadedBy(args: string[], machine): Promise<string> {
  const spy = join(scratchFolder(), "spy.cjs");
  write(
    spy,
    `const list = () => require("fs").writeFileSync(__filename + ".json", JSON.stringify(Object.keys(require.cache)));
    require("diagnostics_channel").subscribe("child_process", () => process.exit());
    process.on("exit", list);`,
  );
  expect(await machine.start([spy, MAIN, ...args], "--require").ended).toMatchObject({ code: 0 });
  const files = JSON.parse(readFileSync(`${spy}.json`, "utf8"));
  return files.map((file) => readFileSync(file, "utf8")).join("");
}

test("--help needs only the entry and a few small files", async () => {
  const code = await codeLoadedBy(["--help"], await createMachine());
  expect(code).toContain("All of OpenAI's Codex");
  expect(code.length).toBeLessThan(200_000);
});

test("a launch starts Codex before it loads the parser, the server or the HTTP client", async () => {
  const code = await codeLoadedBy(["codex", "exec", "Go."], await createMachine());
  const marks = ["model_catalog_json", "commander.help", "FST_ERR_", "llhttp"];
  expect(marks.filter((mark) => code.includes(mark))).toEqual(["model_catalog_json"]);
});

test.each([
  [["help"], "Usage: dragoman [options]"],
  [["help", "add"], "Usage: dragoman add"],
  [["help", "codex"], "Usage: dragoman codex"],
  [["usage", "--by", "Day"], ""],
])("takes %j", async (args, text) => {
  const machine = await createMachine();
  expect(await machine.run(...args)).toMatchObject({ code: 0, stdout: expect.stringContaining(text) });
});

test("with no command it serves", async () => {
  const machine = await createMachine();
  // A broken config stops `serve` before it takes the default port.
  write(join(machine.dragomanHome, "config.toml"), "discovr = false\n");
  expect(await machine.run()).toMatchObject({ code: 1, stderr: expect.stringContaining("discovr") });
});

test.each([
  [["serv"], "Did you mean serve?"],
  [["serve", "--port", "80x"], "0 to 65535"],
  [["serve", "--port", "70000"], "0 to 65535"],
  [["serve", "--host", ""], "Give an address"],
])("refuses %j", async (args, message) => {
  const machine = await createMachine();
  expect(await machine.run(...args)).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
});
