import { cp } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { defineConfig, type Options } from "tsup";
import { licenceNotices } from "../../tooling/licence-notices";

const undiciFolder = dirname(createRequire(new URL("../proxy/package.json", import.meta.url)).resolve("undici"));

/** undici's index loads fetch, WebSocket, caches and mocks. The proxy uses two dispatchers. */
const undiciDispatchers: NonNullable<Options["esbuildPlugins"]>[number] = {
  name: "undici-dispatchers",
  setup(build) {
    build.onResolve({ filter: /^undici$/ }, () => ({ path: "undici", namespace: "dispatchers" }));
    build.onLoad({ filter: /./, namespace: "dispatchers" }, () => ({
      resolveDir: undiciFolder,
      contents: `export { default as Agent } from "./lib/dispatcher/agent.js";
        export { default as EnvHttpProxyAgent } from "./lib/dispatcher/env-http-proxy-agent.js";`,
    }));
  },
};

export default defineConfig({
  entry: { main: "src/main.ts", "phrasebook-server": "src/scenarios/phrasebook-server.ts" },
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
  esbuildPlugins: [undiciDispatchers, licenceNotices],
  // Bundled CommonJS dependencies use `require` and `__filename`.
  shims: true,
  banner: {
    js: 'import { createRequire as createBundleRequire } from "node:module"; const require = createBundleRequire(import.meta.url);',
  },
});
