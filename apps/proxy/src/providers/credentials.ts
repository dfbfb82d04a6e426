import { createHash } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { asString, classifyHttpError, WIRES } from "@dragoman/core/internal";
import { authHeaders, Failure, type JsonObject, type Profile } from "@dragoman/core/model";
import { residencyHeader } from "../home/codex-login";
import { type FetchJson, HttpError } from "../upstream/fetch-json";
import { mergeHeaders } from "./custom-headers";
import type { Provider } from "./provider";

export type Login = Record<string, string>;

const LOGIN_HEADERS = `authorization chatgpt-account-id user-agent x-openai-fedramp x-openai-internal-codex-residency
  x-openai-account-routing-override x-oai-attestation`.split(/\s+/);

/** A provider, or a search engine, which has only a key. */
export type KeyHolder = Pick<Provider, "key"> & Partial<Pick<Provider, "keyCommand" | "headers">>;

export interface CallOrigin {
  threadId: string | undefined;
  /** Codex's ChatGPT login, as headers. Given only for a provider that takes it. */
  login: Login | undefined;
}

/** A GET, or a POST if there is a body, with a provider's credentials. */
export type ProviderFetch = (url: URL, body?: JsonObject) => Promise<unknown>;

/** For a call to no model, such as for a list or a search: a command's key that is refused is renewed, and tried once more. */
export async function withCredentials<Result>(
  { key, keyCommand }: KeyHolder,
  signal: AbortSignal,
  call: (key: string | undefined) => Promise<Result>,
): Promise<Result> {
  if (key || !keyCommand) return call(key);
  const first = await keyCommand.read(signal);
  try {
    return await call(first.key);
  } catch (error) {
    if (!refusesKey(error)) throw error;
    keyCommand.forget(first);
  }
  return call((await keyCommand.read(signal)).key);
}

/** Some hosts answer a lapsed token with a 403 or a 400. */
export function refusesKey(error: unknown): boolean {
  const failure =
    error instanceof HttpError ? classifyHttpError(error.status, error.body, new Map<string, string>(), 0) : error;
  return failure instanceof Failure && (failure.code === "bad_key" || failure.code === "forbidden");
}

/** All that must be masked in what this holder's host says. */
export function secretsOf({ key, keyCommand, headers }: KeyHolder): string[] {
  return [...(key ? [key] : []), ...(keyCommand?.printed ?? []), ...(headers?.secrets ?? [])];
}

/** A call's own headers, under those that the config gives. */
export function withCustomHeaders({ headers }: KeyHolder, own: Record<string, string>): Record<string, string> {
  return mergeHeaders(own, headers?.values ?? {});
}

/** What a model's host gets beside the wire's own headers. Nothing else of Codex's is copied. */
export function modelHeaders(profile: Profile, key: string | undefined, caller: CallOrigin): Record<string, string> {
  if (profile.auth === "codex-login") {
    if (!caller.login) throw new Failure("missing_login");
    return caller.login;
  }
  const headers = key ? authHeaders(profile, key) : {};
  if (profile.session_header) {
    headers[profile.session_header] = createHash("sha256")
      .update(caller.threadId ?? "")
      .digest("hex")
      .slice(0, 32);
  }
  return headers;
}

/** The login on a request. An API key comes without an account, and is not one. */
export function readLogin(headers: IncomingHttpHeaders): Login | undefined {
  if (!headers.authorization || !headers["chatgpt-account-id"]) return undefined;
  const sent = LOGIN_HEADERS.filter((name) => headers[name]).map((name) => [name, asString(headers[name])]);
  return { ...residencyHeader(headers.authorization), ...Object.fromEntries(sent) };
}

/** For the calls that are about no model in particular. */
export function providerFetch(provider: Provider, fetchJson: FetchJson, signal: AbortSignal): ProviderFetch {
  const { wire, settings, preset } = provider;
  const auth = settings.auth ?? preset?.settings.auth ?? "wire";
  return (url, body) =>
    withCredentials(provider, signal, (key) => {
      const own = { ...(key && authHeaders({ auth, wire }, key)), ...WIRES[wire].endpoints.fixedHeaders };
      return fetchJson(url, withCustomHeaders(provider, own), body);
    });
}
