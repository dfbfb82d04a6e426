// Builds the CLI when npm installs this repository from a git URL.
import { execSync } from "node:child_process";
import { lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";

const { npm_config_global, npm_config_prefix: _prefix, npm_config_location: _location, ...env } = process.env;

/** npm's inner install inherits `-g` and links its temporary clone into the prefix, where the link would dangle. */
function removeLinkToClone() {
  const folder = process.platform === "win32" ? "node_modules" : "lib/node_modules";
  const link = join(env.npm_config_global_prefix, folder, env.npm_package_name);
  if (!lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (realpathSync(link) !== realpathSync(".")) return;
  unlinkSync(link);
  mkdirSync(link);
}

// The build runs `pnpm install`, which runs this script again.
if (basename(env.npm_execpath ?? "").startsWith("pnpm")) process.exit(0);

// npm runs this twice, and sets the variable for the inner install only.
if (!env._PACOTE_NO_PREPARE_) execSync("npm run build:cli", { env: { ...env, CI: "true" }, stdio: ["ignore", 2, 2] });
else if (npm_config_global === "true") removeLinkToClone();
