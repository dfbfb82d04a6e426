import { asString } from "../json/values";
import { type RequestHeaders, readTurnMetadata } from "./turn-metadata";

/** The Codex that sent a request. With a team's proxy or the App, it may be another than this machine's. */
export interface CodexProgram {
  /** Empty if it does not say. */
  version: string;
  isOnWindows: boolean;
}

export function readCodexProgram(headers: RequestHeaders): CodexProgram {
  const isOnWindows = /^[^()]*\(Windows\b/.test(asString(headers["user-agent"]));
  return { version: readTurnMetadata(headers).version, isOnWindows };
}

export function isAtLeast(version: string, [leastMajor = 0, leastMinor = 0]: readonly number[]): boolean {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  return major > leastMajor || (major === leastMajor && minor >= leastMinor);
}
