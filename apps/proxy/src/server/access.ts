import { hash, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { challengeProof } from "../home/challenge";
import type { Config } from "../home/config/schema";
import { InspectorSessions } from "./inspector-sessions";

/** Carries our token when `Authorization` holds Codex's ChatGPT login. */
export const TOKEN_HEADER = "x-dragoman-token";

const LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "::1"];

/** The owner has the proxy's token, a member one of their own, and a viewer an inspector's session. */
export type Caller = { kind: "owner" | "viewer"; name?: undefined } | { kind: "member"; name: string };

/** How a person's token is written in the config, which then holds no secret. */
export function tokenDigest(token: string): string {
  return `sha256:${hash("sha256", token)}`;
}

function hostName(header: string): string {
  return header.toLowerCase().replace(/:\d+$|[[\]]/g, "");
}

/** Decides who may use the proxy. Loopback is no proof: any web page can send requests there. */
export class Access {
  readonly sessions = new InspectorSessions();
  private readonly digest: Buffer;

  constructor(
    private readonly token: string,
    private readonly ownHost: string,
    private readonly config: () => Config,
  ) {
    this.digest = Buffer.from(tokenDigest(token));
  }

  /** A foreign `Host` means DNS rebinding, and a foreign `Origin` another site's page. */
  isForeign({ headers: { host = "", origin }, socket }: IncomingMessage): boolean {
    if (origin !== undefined && origin.replace(/^https?:\/\//, "") !== host) return true;
    const name = hostName(host);
    if (LOOPBACK_HOSTS.includes(name) || name === this.ownHost) return false;
    return name !== socket.localAddress?.replace(/^::ffff:/, "") && !this.config().allowed_hosts?.includes(name);
  }

  identify(headers: IncomingHttpHeaders): Caller | undefined {
    const caller = this.holderOf(headers.authorization) ?? this.holderOf(`Bearer ${headers[TOKEN_HEADER] ?? ""}`);
    return caller ?? (this.sessions.isSession(headers.authorization) ? { kind: "viewer" } : undefined);
  }

  holderOf(authorization = ""): Caller | undefined {
    const token = /^Bearer +(.+)$/i.exec(authorization)?.[1];
    if (!token) return undefined;
    const digest = tokenDigest(token);
    if (timingSafeEqual(Buffer.from(digest), this.digest)) return { kind: "owner" };
    const name = Object.entries(this.config().tokens ?? {}).find(([, each]) => each === digest)?.[0];
    return name === undefined ? undefined : { kind: "member", name };
  }

  prove(port: number, challenge: string): string {
    return challengeProof(this.token, port, challenge);
  }
}
