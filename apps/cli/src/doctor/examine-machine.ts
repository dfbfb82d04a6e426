import { exemptsLoopback } from "../codex/environment";
import { findCodex } from "../codex/find";
import { readCodexOutput } from "../codex/read-output";

import { findRunningProxies } from "../running/find-running-proxies";
import { tryPort } from "../system/free-port";
import { type Finding, ok, problem, warning } from "./finding";

/** The oldest and the newest Codex that the tests run. */
export const TESTED_CODEX = ["0.144.0", "0.177.4"] as const;

export async function examineCodex(env: NodeJS.ProcessEnv): Promise<Finding> {
  const [oldest, newest] = TESTED_CODEX;
  const install = `Run \`npm install -g @openai/codex@${newest}\`.`;
  const said = await findCodex(env)
    .then((codex) => readCodexOutput(codex, ["--version"], env))
    .catch(() => "");
  const version = /\d+\.\d+\.\d+/.exec(said)?.[0];
  if (!version) return problem("Codex", "No working Codex is on your PATH.", install);
  const isBelow = (a: string, b: string): boolean => a.localeCompare(b, "en", { numeric: true }) < 0;
  if (isBelow(version, oldest))
    return problem("Codex", `${version} is older than ${oldest}, the oldest tested.`, install);
  if (isBelow(newest, version)) {
    return warning(
      "Codex",
      `${version} is newer than ${newest}, the newest tested.`,
      "Run `dragoman demo` to see that it works.",
    );
  }
  return ok("Codex", `${version}; tested with ${oldest} and ${newest}.`);
}

export async function examinePort(port: number, env: NodeJS.ProcessEnv): Promise<Finding> {
  const running = await findRunningProxies(env);
  if (running.some(({ url }) => new URL(url).port === String(port)))
    return ok("Port", `Dragoman is listening on ${port}.`);
  const state = await tryPort(port);
  if (state === "free") return ok("Port", `${port} is free.`);
  return warning(
    "Port",
    `${state === "reserved" ? "The system reserves" : "Another program has"} ${port}, which the proxy needs.`,
    "For the App, run `dragoman install` again. For `serve`, or if the config names this port, set another `port` there.",
  );
}

/** A proxy's URL may hold a password, so only the variables' names are shown. */
export function examineProxyVariables(env: NodeJS.ProcessEnv): Finding {
  const set = ["HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY"].filter((name) => env[name] || env[name.toLowerCase()]);
  if (set.length === 0) return ok("Proxy", "No proxy variable is set.");
  const names = set.join(" and ");
  if (exemptsLoopback(env)) return ok("Proxy", `${names} in use, except for loopback.`);
  return warning(
    "Proxy",
    `With ${names} set, plain \`codex\` may send its loopback calls to your proxy.`,
    "Add 127.0.0.1 to NO_PROXY. `dragoman codex` does that itself.",
  );
}
