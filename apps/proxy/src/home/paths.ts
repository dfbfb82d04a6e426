import { homedir } from "node:os";
import { join, resolve } from "node:path";
import envPaths from "env-paths";

export type Environment = Readonly<Record<string, string | undefined>>;

export interface DragomanPaths {
  home: string;
  config: string;
  token: string;
  keys: string;
  pins: string;
  usage: string;
  reports: string;
  comparisons: string;
  /** Safe to delete. */
  cache: string;
}

/** On Windows, HOME is set only by some shells and tools, and Codex pays it no heed. */
export function homeFolder(env: Environment): string {
  return (process.platform !== "win32" && env.HOME) || homedir();
}

export function dragomanPaths(env: Environment): DragomanPaths {
  const home = resolve(env.DRAGOMAN_HOME || envPaths("dragoman", { suffix: "" }).config);
  return {
    home,
    config: join(home, "config.toml"),
    token: join(home, "token"),
    keys: join(home, "keys.json"),
    pins: join(home, "pins"),
    usage: join(home, "usage"),
    reports: join(home, "reports"),
    comparisons: join(home, "comparisons"),
    cache: join(home, "cache"),
  };
}
