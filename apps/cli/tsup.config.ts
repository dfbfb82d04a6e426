import { cp } from "node:fs/promises";
import { defineConfig } from "tsup";
import { licenceNotices } from "../../tooling/licence-notices";

export default defineConfig({
  entry: {
    main: "src/main.ts",
    "phrasebook-server": "src/scenarios/phrasebook-server.ts",
    "image-worker": "../proxy/src/image-worker.ts",
    "page-worker": "../proxy/src/page-worker.ts",
  },
  format: "esm",
  target: "node20",
  splitting: true,
  onSuccess: () => cp("../inspector/dist", "dist/inspector", { recursive: true }),
  clean: true,
  removeNodeProtocol: false,
  // Names are kept for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  // Fastify requires these only for schemas, its logger and `inject`, none of which the proxy uses.
  external: ["@fastify/ajv-compiler", "@fastify/fast-json-stringify-compiler", "pino", "light-my-request"],
  esbuildPlugins: [licenceNotices],
  // Bundled CommonJS dependencies use `require` and `__filename`.
  shims: true,
  banner: {
    js: 'import { createRequire as createBundleRequire } from "node:module"; const require = createBundleRequire(import.meta.url);',
  },
});
