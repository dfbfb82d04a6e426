// For scripts that still run `tsup` in this folder. The build is in `rolldown.config.ts`.
import { execFileSync } from "node:child_process";

execFileSync(
  process.execPath,
  ["../../node_modules/.pnpm/node_modules/rolldown/bin/cli.mjs", "-c", "--logLevel", "warn"],
  {
    stdio: ["ignore", "ignore", "inherit"],
  },
);

export default [];
