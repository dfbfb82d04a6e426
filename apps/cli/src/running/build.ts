import { statSync } from "node:fs";
import { version } from "../../package.json";
import { ownCommand } from "../system/own-command";
import type { ProxyRecord } from "./records";

type Build = NonNullable<ProxyRecord["build"]>;

/** An install from git changes the files and keeps the version, so the version alone does not tell two builds apart. */
export function ownBuild(): Build {
  const [, entry] = ownCommand();
  return { version, entry, writtenAt: statSync(entry).mtimeMs };
}

/** Of two copies only one outdates the other, so they never take turns. The first releases recorded no build. */
export function isOutdated(running: Build | undefined, own: Build = ownBuild()): boolean {
  if (!running) return true;
  // Its files have been replaced, even if by an earlier release.
  if (running.entry === own.entry) return running.writtenAt !== own.writtenAt || running.version !== own.version;
  const order = releaseOf(own).localeCompare(releaseOf(running), "en", { numeric: true });
  return (order || own.writtenAt - running.writtenAt) > 0;
}

function releaseOf(build: Build): string {
  return build.version.replace(/[-+].*/, "");
}
