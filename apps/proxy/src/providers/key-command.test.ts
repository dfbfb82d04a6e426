import { chmodSync, realpathSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { findProgram } from "../programs/find-program";
import { homeWith } from "../testing/home";
import { KeyCommand } from "./key-command";
import { runKeyCommand } from "./run-key-command";

const node = (script) => [process.execPath, "-e", script];
const { signal } = new AbortController();
const RANDOM = node("console.log(crypto.randomUUID())");

test.each([
  ["prints nothing", node(""), /printed nothing/],
  ["fails", node("console.error('sign in first'); process.exit(3)"), /exit code 3: sign in first/],
  ["prints more than a key", node("console.log('hunter22\\nuser: me')"), /only the key/],
  ["never stops printing", node("setInterval(() => console.log('hunter22'.repeat(999)))"), /more than 64 KiB/],
  ["echoes its key", node("console.log('hunter22'); console.error('+ hunter22'); process.exit(1)"), /\+ \[hidden\]/],
  ["is missing", ["no-such-vault", "hunter22"], /no-such-vault was not found/],
])("a command that %s gets a clear error with no secret", async (_, argv, wanted) => {
  const failure = await runKeyCommand(argv, {}, []).catch((error) => error);
  expect(failure).toMatchObject({ code: "key_command_failed", detail: expect.stringMatching(wanted) });
  expect(failure.message).not.toContain("hunter22");
});

test("a command that hangs is ended", async () => {
  await expect(runKeyCommand(node("setInterval(() => {}, 999)"), {}, [], { limitMs: 50 })).rejects.toThrow(
    "did not end",
  );
});

test("a BOM and CRLF are dropped, no shell reads the words, and it runs in the home folder", async () => {
  const HOME = realpathSync(homeWith().DRAGOMAN_HOME);
  const argv = [...node("process.stdout.write('\\ufeff' + process.argv[1] + process.cwd() + '\\r\\n')"), "$HOME;"];
  expect(await runKeyCommand(argv, { HOME }, [])).toBe(`$HOME;${HOME}`);
});

test("only PATH's absolute entries are searched", async () => {
  const folder = homeWith().DRAGOMAN_HOME;
  const program = join(folder, process.platform === "win32" ? "vault.CMD" : "vault");
  writeFileSync(program, "");
  chmodSync(program, 0o755);
  expect(await findProgram("vault", { PATH: relative(".", folder) })).toBeUndefined();
  expect(await findProgram("vault", { PATH: folder })).toBe(program);
  expect(await findProgram("~/vault", { HOME: folder })).toBe(program);
});

test("callers share a run, one may give up, and a late refusal keeps the new key", async () => {
  const command = new KeyCommand(RANDOM, {});
  const impatient = new AbortController();
  const [gaveUp, ...reads] = [impatient.signal, signal, signal].map((each) => command.read(each));
  impatient.abort();
  await expect(gaveUp).rejects.toThrow();
  const [first, second] = await Promise.all(reads);
  expect(second).toBe(first);
  command.forget(first);
  const renewed = await command.read(signal);
  command.forget(first);
  expect(await command.read(signal)).toBe(renewed);
  expect(command.printed).toEqual([renewed.key, first.key]);
});

test("an old key is renewed", async () => {
  const command = new KeyCommand(RANDOM, {});
  const first = await command.read(signal);
  const clock = vi.spyOn(Date, "now").mockReturnValue(first.at + 31 * 60_000);
  onTestFinished(() => clock.mockRestore());
  expect((await command.read(signal)).key).not.toBe(first.key);
});
