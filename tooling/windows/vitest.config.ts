import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["tooling/windows/*.wine.ts"], testTimeout: 180_000, hookTimeout: 180_000 },
});
