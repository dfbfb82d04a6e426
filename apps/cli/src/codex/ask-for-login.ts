import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import { asObject, asString, parseJson } from "@dragoman/core/internal";
import { readStoredLogin, withVariables } from "@dragoman/proxy";
import { codexHome } from "@dragoman/proxy/home";
import { startInBackground } from "@dragoman/proxy/programs";
import { findCodex } from "./find";

/** Codex looks at its login only for its own provider. The rest keeps it from syncing what this run has no use for. */
const SETTINGS = [
  'model_provider="openai"',
  "features.apps=false",
  "features.plugins=false",
  "analytics.enabled=false",
];
const STATUS_ID = 2;
const LONGEST_RUN_MS = 25_000;

/** Starts Codex for a moment unless the login is in `auth.json`. */
export async function hasLogin(env: NodeJS.ProcessEnv): Promise<boolean> {
  return Boolean(readStoredLogin(env) ?? (await askCodexForLogin(env, false).catch(() => undefined)));
}

/** The access token of Codex's ChatGPT login, wherever Codex keeps it. With `renews`, Codex first gets and saves a new one. */
export async function askCodexForLogin(env: NodeJS.ProcessEnv, renews: boolean): Promise<string | undefined> {
  const codex = await findCodex(env);
  const child = startInBackground(codex, [...SETTINGS.flatMap((each) => ["-c", each]), "app-server"], {
    // No project's settings may have a say in this.
    cwd: tmpdir(),
    env: withVariables(env, { CODEX_HOME: codexHome(env) }),
    stdio: ["pipe", "pipe", "ignore"],
    limitMs: LONGEST_RUN_MS,
  });
  const { stdin, stdout } = child;
  // A Codex that cannot start gives no answer, and the turn then says how to log in.
  child.on("error", () => {});
  if (!stdin || !stdout) return undefined;
  stdin.on("error", () => {});
  const messages = [
    { id: 1, method: "initialize", params: { clientInfo: { name: "dragoman", version: "1" } } },
    { method: "initialized" },
    { id: STATUS_ID, method: "getAuthStatus", params: { includeToken: true, refreshToken: renews } },
  ];
  stdin.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(""));
  try {
    for await (const line of createInterface(stdout)) {
      const { id, result } = asObject(parseJson(line));
      if (id !== STATUS_ID) continue;
      const { authMethod, authToken } = asObject(result);
      return authMethod === "chatgpt" ? asString(authToken) || undefined : undefined;
    }
    return undefined;
  } finally {
    // Codex ends when its input does.
    stdin.end();
    stdout.resume();
  }
}
