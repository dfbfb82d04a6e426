import { cp, writeFile } from "node:fs/promises";
import { defineConfig } from "tsup";
import { licenceNotices } from "../../tooling/licence-notices";

async function addOtherFiles(): Promise<void> {
  await cp("../inspector/dist", "dist/inspector", { recursive: true });
  // So that a copy of the folder runs wherever it is put.
  await writeFile("dist/package.json", '{ "type": "module" }\n');
}

export default defineConfig({
  entry: {
    main: "src/main.ts",
    "phrasebook-server": "src/scenarios/phrasebook-server.ts",
    "image-worker": "../proxy/src/image-worker.ts",
    "page-worker": "../proxy/src/page-worker.ts",
  },
  format: "esm",
  target: "node20",
  clean: true,
  removeNodeProtocol: false,
  // Names are kept for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  // Bundled CommonJS dependencies use `require` and `__filename`.
  shims: true,
  banner: {
    js: 'import { createRequire as createBundleRequire } from "node:module"; const require = createBundleRequire(import.meta.url);',
  },
  esbuildPlugins: [licenceNotices],
  onSuccess: addOtherFiles,
});
