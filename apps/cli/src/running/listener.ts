import { randomBytes } from "node:crypto";
import { type IncomingMessage, type RequestOptions, request } from "node:http";
import { challengeProof, hasCode, type ProxyStatus } from "@dragoman/proxy/home";
import type { ProxyRecord } from "./records";

const ANSWER_MS = 3000;
const LONGEST_ANSWER = 100_000;

/** What is at an address. `silent` may be a proxy of ours that is busy, suspended or shutting down. */
export type Listener = { state: "ours"; token: string } | { state: "absent" | "foreign" | "silent" };

export function loopbackUrl(port: number): string {
  return `http://127.0.0.1:${port}`;
}

/** Asks a listener to prove that it holds one of these tokens. None of them is sent. */
export async function challenge(url: string, tokens: string[]): Promise<Listener> {
  const question = randomBytes(16).toString("hex");
  try {
    const { proof } = await askJson<{ proof: string }>(`${url}/healthz?challenge=${question}`);
    const port = Number(new URL(url).port || 80);
    const token = tokens.find((each) => challengeProof(each, port, question) === proof);
    return token === undefined ? { state: "foreign" } : { state: "ours", token };
  } catch (error) {
    if (hasCode(error, "ECONNREFUSED")) return { state: "absent" };
    return { state: hasCode(error, "ABORT_ERR") || hasCode(error, "ECONNRESET") ? "silent" : "foreign" };
  }
}

/** Only for a listener that has passed the challenge. Empty if it has gone since. */
export function askStatus({ url, token }: { url: string; token: string }): Promise<Partial<ProxyStatus>> {
  return askJson<ProxyStatus>(`${url}/api/status`, { headers: { authorization: `Bearer ${token}` } }).catch(() => ({}));
}

/** Whether the proxy agrees to stop once its open requests finish. Only for one that has passed the challenge. */
export async function askToStop({ url, token, stopKey = token }: ProxyRecord): Promise<boolean> {
  const headers = { authorization: `Bearer ${token}`, "x-stop-key": stopKey };
  return askJson<{ isStopping: boolean }>(`${url}/api/stop`, { method: "POST", headers }).then(
    ({ isStopping }) => isStopping === true,
    () => false,
  );
}

/** `fetch` is slow to load, and follows redirects. */
async function askJson<Reply>(url: string, options: RequestOptions = {}): Promise<Partial<Reply>> {
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url, { ...options, agent: false, signal: AbortSignal.timeout(ANSWER_MS) }, resolve)
      .on("error", reject)
      .end();
  });
  let text = "";
  for await (const chunk of response.setEncoding("utf8")) {
    text += chunk;
    if (text.length > LONGEST_ANSWER) break;
  }
  return { ...JSON.parse(text) };
}
