import { asString } from "../json/values";
import type { RequestHeaders } from "./turn-metadata";

/** The Codex that sent a request. With a team's proxy or the App, it may be another than this machine's. */
export interface CodexProgram {
  /** Empty if it does not say. */
  version: string;
  isOnWindows: boolean;
}

export function readCodexProgram(headers: RequestHeaders): CodexProgram {
  const userAgent = asString(headers["user-agent"]);
  const version = /^[^/]*\/(\d+\.\d+\.\d+)/.exec(userAgent)?.[1] ?? "";
  return { version, isOnWindows: /^[^()]*\(Windows\b/.test(userAgent) };
}

export function isAtLeast(version: string, [leastMajor = 0, leastMinor = 0]: readonly number[]): boolean {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  return major > leastMajor || (major === leastMajor && minor >= leastMinor);
}
