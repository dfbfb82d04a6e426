import { cp, writeFile } from "node:fs/promises";
import type { Plugin, RolldownOptions } from "rolldown";
import { writeLicenceNotices } from "../../tooling/licence-notices";

const DIST = "dist";

const ENTRIES = {
  main: "src/main.ts",
  "phrasebook-server": "src/scenarios/phrasebook-server.ts",
  "image-worker": "../proxy/src/image-worker.ts",
  "page-worker": "../proxy/src/page-worker.ts",
};

/** Valid in either module system, so that a copy of the folder runs whatever the nearest package.json says. */
function starterOf(entry: string): string {
  const file = JSON.stringify(`./${entry}.cjs`);
  return `#!/usr/bin/env node\ntypeof require === "function" ? require(${file}) : import(${file});\n`;
}

const otherFiles: Plugin = {
  name: "other-files",
  async writeBundle(): Promise<void> {
    writeLicenceNotices(this.getModuleIds(), DIST);
    await writeFile(`${DIST}/package.json`, '{ "type": "commonjs" }\n');
    for (const entry of Object.keys(ENTRIES)) await writeFile(`${DIST}/${entry}.js`, starterOf(entry), { mode: 0o755 });
    await cp("../inspector/dist", `${DIST}/inspector`, { recursive: true });
  },
};

export default {
  input: ENTRIES,
  platform: "node",
  transform: { target: "node20.19" },
  // Fastify requires these only for schemas, its logger and `inject`, none of which the proxy uses.
  external: ["@fastify/ajv-compiler", "@fastify/fast-json-stringify-compiler", "pino", "light-my-request"],
  plugins: [otherFiles],
  output: {
    dir: DIST,
    cleanDir: true,
    // Node loads many small files, and its own modules, much faster with `require` than with `import`.
    format: "cjs",
    entryFileNames: "[name].cjs",
    chunkFileNames: "[name]-[hash].cjs",
    dynamicImportInCjs: false,
    strict: true,
    comments: false,
    minify: {
      // Functions and classes keep their names, for stack traces.
      mangle: { keepNames: true },
      compress: { keepNames: { function: true, class: true } },
      // One other character would double the memory that a file's text takes.
      codegen: { asciiOnly: true },
    },
  },
} satisfies RolldownOptions;
