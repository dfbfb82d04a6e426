import { tmpdir } from "node:os";
import { asObject, asString } from "@dragoman/core/internal";
import { readStoredLogin, withVariables } from "@dragoman/proxy";
import { codexHome } from "@dragoman/proxy/home";
import { startInBackground } from "@dragoman/proxy/programs";
import { AppServer, NO_SYNCING } from "./app-server";
import { findCodex } from "./find";

/** Codex looks at its login only for its own provider. */
const SETTINGS = ['model_provider="openai"', ...NO_SYNCING];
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
  // A Codex that cannot start gives no answer, and the turn then says how to log in.
  const server = new AppServer(child);
  const { result } = await server.ask("getAuthStatus", { includeToken: true, refreshToken: renews });
  void server.close();
  const { authMethod, authToken } = asObject(result);
  return authMethod === "chatgpt" ? asString(authToken) || undefined : undefined;
}
