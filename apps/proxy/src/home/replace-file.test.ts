import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { replaceFile } from "./replace-file";

/** A file on Windows that another program has open for this many tries. */
function fileInUse(tries: number) {
  const folder = fs.mkdtempSync(join(tmpdir(), "dragoman-"));
  const path = join(folder, "config.toml");
  fs.writeFileSync(path, "old");
  const { rename } = fs;
  let left = tries;
  vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  vi.spyOn(fs, "rename").mockImplementation((from, to, done) =>
    left-- > 0 ? done(Object.assign(new Error("in use"), { code: "EPERM" })) : rename(from, to, done),
  );
  onTestFinished(() => {
    vi.restoreAllMocks();
    fs.rmSync(folder, { recursive: true });
  });
  return { folder, path };
}

test("waits for a file that is open for a moment", async () => {
  const { path } = fileInUse(2);
  await replaceFile(path, "new");
  expect(fs.readFileSync(path, "utf8")).toBe("new");
});

test("gives up on one that stays open, and leaves it whole", async () => {
  const { folder, path } = fileInUse(Number.POSITIVE_INFINITY);
  await expect(replaceFile(path, "new")).rejects.toThrow("in use");
  expect(fs.readFileSync(path, "utf8")).toBe("old");
  expect(fs.readdirSync(folder)).toEqual(["config.toml"]);
});
