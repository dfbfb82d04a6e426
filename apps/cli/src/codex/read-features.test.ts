import { chmodSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder, write } from "../testing/machine";
import { readFeatures } from "./read-features";

/** A Codex at this path, linked from PATH, which counts its runs. */
function installCodex(path: string) {
  const root = scratchFolder();
  const script = join(root, path);
  const runs = join(root, "runs");
  const upgrade = (list: string) => {
    rmSync(script, { force: true });
    const code = `require("fs").appendFileSync(${JSON.stringify(runs)}, "."); console.log(${JSON.stringify(list)});`;
    write(script, `#!/usr/bin/env node\n${code}`);
    chmodSync(script, 0o755);
  };
  symlinkSync(script, join(root, "codex"));
  const env = { PATH: [root, dirname(process.execPath)].join(delimiter), DRAGOMAN_HOME: join(root, "home") };
  return { upgrade, read: () => readFeatures(env), runs: () => readFileSync(runs).length };
}

test("Codex's package is asked once for each install, and a failure is not kept", async () => {
  const codex = installCodex("package/bin/codex.js");
  codex.upgrade("no list");
  expect([await codex.read(), await codex.read(), codex.runs()]).toEqual([[], [], 2]);
  codex.upgrade("goals  under development  false");
  await codex.read();
  expect([await codex.read(), codex.runs()]).toEqual([[{ name: "goals", isUnfinished: true }], 3]);
  codex.upgrade("goals  stable  true");
  expect(await codex.read()).toEqual([{ name: "goals", isUnfinished: false }]);
});

test("any other program may be a shim, and is asked each time", async () => {
  const codex = installCodex("shims/codex");
  codex.upgrade("goals  stable  true");
  await codex.read();
  await codex.read();
  expect(codex.runs()).toBe(2);
});
