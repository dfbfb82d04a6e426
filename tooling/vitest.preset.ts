import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages,tooling}/**/*.test.ts"],
    setupFiles: ["tooling/seed-properties.ts", "tooling/no-outside-hosts.mjs"],
    // Generous because end-to-end tests start the real Codex; no test measures time.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    maxWorkers: "100%",
  },
});
