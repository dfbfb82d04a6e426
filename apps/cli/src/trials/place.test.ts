import { chmodSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { inScratchFolder } from "./place";

const NOBODY = 65534;

test.skipIf(process.platform === "win32")("a read-only folder, such as Go's cache, is removed too", async () => {
  // Nothing is read-only to root.
  if (process.geteuid() === 0) {
    vi.stubEnv("TMPDIR", "/tmp");
    process.seteuid(NOBODY);
    onTestFinished(() => {
      process.seteuid(0);
      vi.unstubAllEnvs();
    });
  }
  const used = await inScratchFolder(async (folder) => {
    mkdirSync(join(folder, "cache/module/source"), { recursive: true });
    for (const name of ["cache/module", "cache"]) chmodSync(join(folder, name), 0o555);
    return folder;
  });
  expect(existsSync(used)).toBe(false);
});
