const CREDENTIAL = "dragoman-credential";
/** Set while the credential is the proxy's own token, and not a session that can only read. */
const IS_TOKEN = "dragoman-credential-is-token";
/** Two proxies may be served under one host, each at a path of its own. */
const CHANNEL = `dragoman-sessions ${location.pathname}`;
/** What an HTTP header can carry. */
const SENDABLE = /^[ -~\u00a0-\u00ff]+$/;

export type SignInResult = "accepted" | "wrong" | "member" | "unreachable";

type TabMessage = { type: "ask" } | { type: "offer"; session: string };

/** It lives as long as the tab, and no other tab can read it. */
export function storedCredential(): string | null {
  return sessionStorage.getItem(CREDENTIAL);
}

/** A load balancer picks the replica by `session-id`. Every tab must reach the same one, which alone knows its session. */
export function headersFor(credential: string): Record<string, string> {
  return { authorization: `Bearer ${credential}`, "session-id": "inspector" };
}

function store(credential: string, kind: "token" | "session"): void {
  sessionStorage.setItem(CREDENTIAL, credential);
  if (kind === "token") sessionStorage.setItem(IS_TOKEN, "yes");
  else sessionStorage.removeItem(IS_TOKEN);
}

/** Keeps a credential only once the proxy has accepted it. */
export async function signIn(credential: string, kind: "token" | "session"): Promise<SignInResult> {
  if (!SENDABLE.test(credential)) return "wrong";
  const response = await fetch("api/traces", { method: "HEAD", headers: headersFor(credential) }).catch(() => {});
  if (!response || response.status >= 500) return "unreachable";
  if (!response.ok) return response.status === 403 ? "member" : "wrong";
  store(credential, kind);
  return "accepted";
}

async function post(path: string, credential: string): Promise<{ ticket?: string; session?: string }> {
  const response = await fetch(`api/${path}`, { method: "POST", headers: headersFor(credential) }).catch(() => {});
  return response?.ok ? response.json() : {};
}

/** `dragoman inspect` puts a one-time ticket in the fragment, which browsers never send. */
export async function redeemTicket(): Promise<void> {
  const [, page, ticket] = /^(.*?)[?&]ticket=([\w-]+)$/.exec(location.hash) ?? [];
  if (!ticket) return;
  history.replaceState(null, "", page);
  const { session } = await post("session", ticket);
  if (session) store(session, "session");
}

/** The token never leaves the tab that it was typed in: another gets a session that can only read. */
async function sessionToShare(): Promise<string | undefined> {
  const credential = storedCredential();
  if (!credential || !sessionStorage.getItem(IS_TOKEN)) return credential ?? undefined;
  const { ticket } = await post("tickets", credential);
  return ticket && (await post("session", ticket)).session;
}

/** A tab that a link opens starts with nothing stored. The channel reaches only pages of this host and port. */
export function answerOtherTabs(): void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = async ({ data }: MessageEvent<TabMessage>) => {
    const session = data.type === "ask" && (await sessionToShare());
    if (session) channel.postMessage({ type: "offer", session } satisfies TabMessage);
  };
}

/** Signs in with a session that an open tab offers. Gives a function that stops listening. */
export function askOtherTabs(onSignIn: () => void): () => void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = async ({ data }: MessageEvent<TabMessage>) => {
    if (data.type === "offer" && (await signIn(data.session, "session")) === "accepted") onSignIn();
  };
  channel.postMessage({ type: "ask" } satisfies TabMessage);
  return () => channel.close();
}
