import {
  asObject,
  classifyError,
  classifyHttpError,
  holdsError,
  isBareMessage,
  oneLine,
  WIRES,
} from "@dragoman/core/internal";
import { Failure } from "@dragoman/core/model";
import type { Environment } from "../home/paths";
import { type FetchJson, HttpError, withFetchJson } from "../upstream/fetch-json";
import { maskSecrets } from "../upstream/mask-secrets";
import { type ProviderFetch, providerFetch, secretsOf } from "./credentials";
import { type Provider, providerUrl } from "./provider";

export interface Probe {
  verdict: "ok" | "no_credit" | "no_key" | "bad_key" | "forbidden" | "not_found" | "unreachable";
  detail: string;
}

const ACCOUNT_VERDICTS: Partial<Record<Failure["code"], Probe["verdict"]>> = {
  bad_key: "bad_key",
  forbidden: "forbidden",
  out_of_quota: "no_credit",
};

const PROBE_MS = 10_000;
/** A missing model shows that the endpoint is there, unless the word is only part of a quoted path. */
const ABOUT_MODEL = /\bmodels?\b(?!\/[^ ]*:)/i;

/**
 * Posts an empty request to a provider's endpoint, which spends no tokens. A complaint about the request means that
 * the endpoint is there and the key got past. Model lists cannot tell that: many are public.
 */
export async function probeProvider(provider: Provider, env: Environment): Promise<Probe> {
  const show = (text: string): string => oneLine(maskSecrets(text, secretsOf(provider)), 200);
  const url = providerUrl(provider, provider, WIRES[provider.wire].endpoints.probePath);
  try {
    const reply = await probeFetch(provider, env)(url, {});
    const { verdict, detail } = judgeSuccess(reply);
    return { verdict, detail: show(detail) };
  } catch (error) {
    if (error instanceof Failure && error.code === "key_command_failed")
      return { verdict: "no_key", detail: show(error.detail) };
    if (!(error instanceof HttpError)) {
      return { verdict: "unreachable", detail: show(error instanceof Error ? error.message : "") };
    }
    const { verdict, detail } = judgeRefusal(error);
    // Some servers crash on an empty request. One that is down fails on every other path too.
    const hasCrashed = verdict === "unreachable" && error.status === 500 && (await refusesUnknownPath(provider, env));
    return hasCrashed ? { verdict: "ok", detail: "" } : { verdict, detail: show(detail) };
  }
}

async function refusesUnknownPath(provider: Provider, env: Environment): Promise<boolean> {
  const url = providerUrl(provider, provider, "/no-such-endpoint");
  const reply = await probeFetch(provider, env)(url, {}).catch((error: unknown) => error);
  return reply instanceof HttpError && reply.status === 404;
}

/** Whether the host shows that the provider's wire is its own protocol. */
export async function bearsSignature(provider: Provider, env: Environment): Promise<boolean> {
  const { signature, probePath } = WIRES[provider.wire].endpoints;
  if (!signature) return false;
  const fetchJson = probeFetch(provider, env);
  try {
    const reply = await fetchJson(providerUrl(provider, provider, probePath), {}).catch((error) => error);
    if (!(reply instanceof HttpError)) return false;
    const { detail } = classifyHttpError(reply.status, reply.body, new Map<string, string>(), 0);
    if (!signature.probeRefusal.test(detail)) return false;
    const { version } = asObject(await fetchJson(providerUrl(provider, provider, signature.versionPath)));
    return typeof version === "string";
  } catch {
    // The probes that follow say what is wrong.
    return false;
  }
}

function probeFetch(provider: Provider, env: Environment): ProviderFetch {
  // A key command has a time limit of its own, and may wait for the user to unlock a vault.
  const endless = new AbortController().signal;
  const fetchInTime: FetchJson = (...call) =>
    withFetchJson(env, AbortSignal.timeout(PROBE_MS), (fetchJson) => fetchJson(...call));
  return providerFetch(provider, fetchInTime, endless);
}

function judgeSuccess(reply: unknown): Probe {
  const body = asObject([reply].flat()[0]);
  // Web apps answer any path with their page, and LM Studio with an error in a 200.
  if (reply === undefined || /unexpected endpoint/i.test(String(body.error))) {
    return { verdict: "not_found", detail: "it is not a model API" };
  }
  if (!holdsError(body) && !isBareMessage(body)) return { verdict: "ok", detail: "" };
  const { code, detail } = classifyError(body, { now: Date.now() });
  const aboutAccount = ACCOUNT_VERDICTS[code];
  if (aboutAccount) return { verdict: aboutAccount, detail };
  if (code === "overloaded") return { verdict: "unreachable", detail };
  const isMissing = code === "not_found" && !ABOUT_MODEL.test(detail);
  return isMissing ? { verdict: "not_found", detail } : { verdict: "ok", detail: "" };
}

function judgeRefusal({ status, body }: HttpError): Probe {
  const { code, detail } = classifyHttpError(status, body, new Map<string, string>(), 0);
  const aboutAccount = ACCOUNT_VERDICTS[code];
  if (aboutAccount) return { verdict: aboutAccount, detail };
  const isJson = body.trimStart().startsWith("{");
  if (status > 500 || (status === 500 && !isJson)) return { verdict: "unreachable", detail };
  const isAboutModel = isJson && ABOUT_MODEL.test(detail);
  const isMissing = code === "redirected" || ((status === 404 || status === 405) && !isAboutModel);
  return isMissing ? { verdict: "not_found", detail: `HTTP ${status}` } : { verdict: "ok", detail: "" };
}
