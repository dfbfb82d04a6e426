import { Failure } from "@dragoman/core/model";
import { hasCode } from "../home/setup-error";
import type { NetworkProxy } from "./proxy-variables";

const UNTRUSTED = /^(?:UNABLE_TO_(?:GET_ISSUER_CERT|VERIFY_LEAF)|SELF_SIGNED_CERT|DEPTH_ZERO_SELF_SIGNED)/;

/** Puts a failure to connect in the user's terms. */
export function explainConnectError(error: Error, proxy: NetworkProxy | undefined): Error {
  const code = "code" in error ? String(error.code) : "";
  // A refused connection to a name with several addresses has a code and no message.
  const said = error.message || code;
  if (UNTRUSTED.test(code))
    return new Error(`${said}; for a private authority, set CODEX_CA_CERTIFICATE to its PEM file`);
  if (!proxy) return new Error(said);
  if (code.endsWith("_TIMEOUT")) return new Error(`the proxy in ${proxy.variable} did not answer in time`);
  const status = /^Proxy response \((\d+)\)/.exec(said)?.[1];
  return status ? proxyRefusal(proxy, Number(status)) : new Error(`through the proxy in ${proxy.variable}: ${said}`);
}

/** The same for any other error of a request. */
export function explainReplyError(error: Error, proxy: NetworkProxy | undefined, stallMs: number): Error {
  if (hasCode(error, "UND_ERR_INVALID_ARG") && error.message.endsWith("header")) {
    return new Failure("bad_key", "it has a line break or another character that a header cannot carry");
  }
  if (!hasCode(error, "UND_ERR_HEADERS_TIMEOUT") && !hasCode(error, "UND_ERR_BODY_TIMEOUT")) return error;
  const way = proxy ? ` through the proxy in ${proxy.variable}` : "";
  return new Failure("stalled", `nothing came for ${stallMs / 1000} s${way}`);
}

export function proxyRefusal({ variable }: NetworkProxy, status: number): Error {
  const what = status === 407 ? "needs a valid user name and password" : "refused the connection";
  return new Error(`the proxy in ${variable} ${what}: HTTP ${status}`);
}
