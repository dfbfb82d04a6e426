import { randomBytes } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { dragomanPaths, type Environment } from "./paths";
import { readText } from "./read-files";
import { replaceFile } from "./replace-file";
import { SetupError } from "./setup-error";

export function newToken(): string {
  return randomBytes(32).toString("base64url");
}

/** The token that clients must present: `DRAGOMAN_TOKEN`, else a private file that is made on first use. */
export async function loadToken(env: Environment): Promise<string> {
  const given = env.DRAGOMAN_TOKEN?.trim();
  if (given) return given;
  const paths = dragomanPaths(env);
  if (readText(paths.token) === undefined) {
    await mkdir(paths.home, { recursive: true, mode: 0o700 });
    replaceFile(paths.token, `${newToken()}\n`, { mode: 0o600, onlyIfNew: true });
  }
  const token = readText(paths.token)?.trim();
  if (!token) throw new SetupError(`${paths.token} is empty. Delete it, and a new token will be made.`);
  return token;
}
