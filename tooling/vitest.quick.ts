import { existsSync, readdirSync, readFileSync } from "node:fs";
import { configDefaults, mergeConfig } from "vitest/config";
import preset from "./vitest.preset.ts";

/** The ways in which a test gets the real Codex, the built command or a browser. */
const SLOW_MARK = /\b(?:createCodex|createMachine|createDesktop|openInspector|startBuiltProxy|cli\/dist)/;

const packageSources = ["apps", "packages"].flatMap((top) => readdirSync(top).map((name) => `${top}/${name}/src`));

const slowTests = ["tooling", ...packageSources]
  .filter((folder) => existsSync(folder))
  .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => `${folder}/${file}`))
  .filter((path) => path.endsWith(".test.ts") && SLOW_MARK.test(readFileSync(path, "utf8")))
  .map((path) => path.replaceAll("\\", "/"));

export default mergeConfig(preset, {
  test: {
    exclude: [...configDefaults.exclude, "**/e2e/**", ...slowTests],
    // Loading the packages again for each file would take a third of the time.
    isolate: false,
  },
});
