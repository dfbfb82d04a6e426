import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { draftPath } from "./drafts";
import { replaceFile } from "./replace-file";

/** A file on Windows that another program has open for this many tries. */
function fileInUse(tries: number) {
  const folder = fs.mkdtempSync(join(tmpdir(), "dragoman-"));
  const path = join(folder, "config.toml");
  fs.writeFileSync(path, "old");
  const { renameSync } = fs;
  let left = tries;
  vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  vi.spyOn(fs, "renameSync").mockImplementation((from, to) => {
    if (left-- > 0) throw Object.assign(new Error("in use"), { code: "EPERM" });
    renameSync(from, to);
  });
  onTestFinished(() => {
    vi.restoreAllMocks();
    fs.rmSync(folder, { recursive: true });
  });
  return { folder, path };
}

test("waits for a file that is open for a moment", () => {
  const { path } = fileInUse(2);
  replaceFile(path, "new");
  expect(fs.readFileSync(path, "utf8")).toBe("new");
});

test("gives up on one that stays open, and leaves it whole", () => {
  const { folder, path } = fileInUse(Number.POSITIVE_INFINITY);
  expect(() => replaceFile(path, "new")).toThrow("in use");
  expect(fs.readFileSync(path, "utf8")).toBe("old");
  expect(fs.readdirSync(folder)).toEqual(["config.toml"]);
});

test("writes through a link, even a dangling one, and keeps the mode", () => {
  const { folder } = fileInUse(0);
  const [link, target] = [join(folder, "link"), join(folder, "target")];
  fs.symlinkSync("target", link);
  replaceFile(link, "first", { mode: 0o660 });
  replaceFile(link, "second");
  expect([fs.readlinkSync(link), fs.readFileSync(target, "utf8")]).toEqual(["target", "second"]);
  expect(fs.statSync(target).mode & 0o777).toBe(0o660);
});

test("a file that must be new never replaces one", () => {
  const { folder, path } = fileInUse(0);
  replaceFile(path, "new", { onlyIfNew: true });
  expect([fs.readFileSync(path, "utf8"), fs.readdirSync(folder)]).toEqual(["old", ["config.toml"]]);
});

test("an old draft goes, and one that is being written stays, as does a user's copy", () => {
  const { path } = fileInUse(0);
  const [old, fresh, copy] = [draftPath(path), draftPath(path), `${path}.1798889165`];
  for (const each of [old, fresh, copy]) fs.writeFileSync(each, "key");
  for (const each of [old, copy]) fs.utimesSync(each, 0, 0);
  replaceFile(path, "new");
  expect([old, fresh, copy].map((each) => fs.existsSync(each))).toEqual([false, true, true]);
});
