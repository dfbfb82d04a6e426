import { existsSync, realpathSync } from "node:fs";

/** Node and our entry file, by absolute paths: the Codex App has no useful PATH. */
export function ownCommand(): [node: string, entry: string] {
  return [lastingPath(process.execPath), realpathSync(process.argv[1] ?? "")];
}

function lastingPath(node: string): string {
  // fnm makes a link for each shell, and on Windows Node reports the path that it was started by.
  if (node.includes("fnm_multishells")) return realpathSync(node);
  // Homebrew deletes a version's folder when it upgrades, and keeps `opt` pointing at the current one.
  const current = node.replace(/\/Cellar\/([^/]+)\/[^/]+\//, "/opt/$1/");
  return existsSync(current) ? current : node;
}
