import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** An environment whose `DRAGOMAN_HOME` holds this config, and is removed when the test ends. */
export function homeWith(config, variables = {}) {
  const home = mkdtempSync(join(tmpdir(), "dragoman-"));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  if (config !== undefined) writeFileSync(join(home, "config.toml"), config);
  return { DRAGOMAN_HOME: home, CODEX_HOME: join(home, "codex"), ...variables };
}
