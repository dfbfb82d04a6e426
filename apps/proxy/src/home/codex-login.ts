import { join, resolve } from "node:path";
import { asObject, asString, parseJson } from "@dragoman/core/internal";
import { type Environment, homeFolder } from "./paths";
import { readLoosely } from "./read-files";

export function codexHome(env: Environment): string {
  return resolve(env.CODEX_HOME || join(homeFolder(env), ".codex"));
}

export function authPath(env: Environment): string {
  return join(codexHome(env), "auth.json");
}

interface AuthFile {
  auth_mode?: string;
  OPENAI_API_KEY?: string | null;
  tokens?: { access_token?: string; account_id?: string } | null;
}

/** The file is only ever read: Codex renews the login in it. */
export function readAuthFile(env: Environment): AuthFile | undefined {
  return parseJson(readLoosely(authPath(env))) as AuthFile | undefined;
}

/** The ChatGPT login in Codex's `auth.json`, as headers. */
export function readStoredLogin(env: Environment): Record<string, string> | undefined {
  const tokens = readAuthFile(env)?.tokens;
  return typeof tokens?.access_token === "string" ? loginHeaders(tokens.access_token, tokens.account_id) : undefined;
}

/** The headers that Codex itself sends with this token. Nothing if its account is not known. */
export function loginHeaders(token: string, accountId?: string): Record<string, string> | undefined {
  const claims = accountClaims(token);
  const account = accountId || claims?.chatgpt_account_id;
  if (!token || !account) return undefined;
  const fedramp = claims?.chatgpt_account_is_fedramp && { "x-openai-fedramp": "true" };
  return { authorization: `Bearer ${token}`, "chatgpt-account-id": account, ...fedramp, ...residencyHeader(token) };
}

/** Without it, a workspace whose data must stay in one region refuses callers from any other. */
export function residencyHeader(token: string): Record<string, string> {
  const claims = accountClaims(token);
  const regions = [claims?.chatgpt_data_residency, claims?.chatgpt_compute_residency].map((each) => asString(each));
  const region = regions.find((each) => /^[\w-]+$/.test(each) && each !== "no_constraint");
  return region ? { "x-openai-internal-codex-residency": region } : {};
}

interface AccountClaims {
  chatgpt_account_id?: string;
  chatgpt_account_is_fedramp?: boolean;
  chatgpt_data_residency?: string;
  chatgpt_compute_residency?: string;
}

function accountClaims(token: string): AccountClaims | undefined {
  const payload = parseJson(Buffer.from(token.split(".")[1] ?? "", "base64url").toString());
  return asObject(payload)["https://api.openai.com/auth"] as AccountClaims | undefined;
}
