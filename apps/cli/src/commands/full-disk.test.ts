import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { FAKE_KEY } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { CHAT, createMachine, MAIN, RESPONSES, write } from "../testing/machine";

const PADDING = "# A line of the user's own.\n".repeat(1000);

/** Runs the command where the system cuts a write at some 8 kB, as it does on a disk with so much room. */
async function runWithLittleRoom({ env, workspace }, args, input = "") {
  const command = ["-c", 'ulimit -f 16; exec "$@"', "sh", process.execPath, MAIN, ...args];
  const child = spawn("/bin/sh", command, { env, cwd: workspace, stdio: ["pipe", "ignore", "pipe"] });
  child.stdin.end(input);
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
  return { code, stderr };
}

function filesIn(folder) {
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  return Object.fromEntries(files.map(({ name }) => [name, readFileSync(join(folder, name), "utf8")]));
}

test.each([[["install", "--yes", "--model", RESPONSES]], [["uninstall", "--yes"]]])(
  "with no room, %j leaves Codex's config and its record alone",
  async (args) => {
    const machine = await createMachine();
    const config = join(machine.home, "config.toml");
    expect(await machine.run("install", "--yes", "--model", CHAT)).toMatchObject({ code: 0 });
    appendFileSync(config, PADDING);
    const before = filesIn(machine.home);
    expect(await runWithLittleRoom(machine, args)).toEqual({ code: 1, stderr: expect.stringContaining(config) });
    expect(filesIn(machine.home)).toEqual(before);
  },
);

test.each([
  ["team add", () => ["team", "add", "ci"]],
  ["remove", () => ["remove", "fake-chat"]],
  ["add", (url) => ["add", url, "--name", "spare", "--wire", "chat"]],
])("with no room, %s leaves the config and the keys alone", async (_name, argsFor) => {
  const machine = await createMachine();
  const config = join(machine.dragomanHome, "config.toml");
  write(config, PADDING + readFileSync(config, "utf8"));
  write(join(machine.dragomanHome, "keys.json"), '{"version":1,"keys":{"fake-chat":"stored"}}');
  const before = filesIn(machine.dragomanHome);
  const run = await runWithLittleRoom(machine, argsFor(machine.provider.baseUrl("chat")), FAKE_KEY);
  expect(run).toEqual({ code: 1, stderr: expect.stringContaining(`Cannot write ${config} (EFBIG`) });
  expect(filesIn(machine.dragomanHome)).toEqual(before);
});

test("any later command deletes the copy of the keys that a crash left, and compiled code", async () => {
  const machine = await createMachine();
  write(join(machine.dragomanHome, "keys.json"), '{"version":1,"keys":{"fake-chat":"one","other":"the-other-key"}}');
  const copies = () => Object.values(filesIn(machine.dragomanHome)).filter((each) => each.includes("the-other-key"));
  const { NODE_OPTIONS } = machine.env;
  write(join(machine.root, "crash.cjs"), 'require("fs").renameSync = () => process.kill(process.pid, "SIGKILL");');
  machine.env.NODE_OPTIONS += ` --require=${join(machine.root, "crash.cjs")}`;
  expect(await machine.run("remove", "fake-chat")).toMatchObject({ signal: "SIGKILL" });
  expect(copies()).toHaveLength(2);

  const compiled = join(machine.dragomanHome, "cache", "codex.compiled");
  write(compiled, "damaged");
  machine.env.NODE_OPTIONS = NODE_OPTIONS;
  await machine.run("team", "list");
  expect([copies().length, existsSync(compiled)]).toEqual([1, false]);
});
