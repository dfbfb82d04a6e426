import { chmod, cp, writeFile } from "node:fs/promises";
import type { Plugin, RolldownOptions } from "rolldown";
import { writeLicenceNotices } from "../../tooling/licence-notices";

const DIST = "dist";

const otherFiles: Plugin = {
  name: "other-files",
  async writeBundle(): Promise<void> {
    writeLicenceNotices(this.getModuleIds(), DIST);
    await writeFile(`${DIST}/package.json`, '{ "type": "commonjs" }\n');
    await chmod(`${DIST}/main.js`, 0o755);
    await cp("../inspector/dist", `${DIST}/inspector`, { recursive: true });
  },
};

export default {
  input: {
    main: "src/main.ts",
    "phrasebook-server": "src/scenarios/phrasebook-server.ts",
    "image-worker": "../proxy/src/image-worker.ts",
    "page-worker": "../proxy/src/page-worker.ts",
  },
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
