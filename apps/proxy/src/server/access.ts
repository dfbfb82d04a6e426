import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { challengeProof } from "../setup/challenge";

/** Carries our token when `Authorization` holds Codex's ChatGPT login. */
export const TOKEN_HEADER = "x-dragoman-token";

const LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"];

/** Decides who may use the proxy. Loopback is no proof: any web page can send requests there. */
export class Access {
  private readonly digest: Buffer;
  private readonly hosts: ReadonlySet<string>;

  constructor(
    private readonly token: string,
    allowedHosts: readonly string[],
  ) {
    this.digest = digestOf(token);
    this.hosts = new Set([...LOOPBACK_HOSTS, ...allowedHosts.map((host) => host.toLowerCase())]);
  }

  /** A foreign `Host` means DNS rebinding, and a foreign `Origin` another site's page. */
  isForeign({ host = "", origin }: IncomingHttpHeaders): boolean {
    if (!this.hosts.has(host.toLowerCase().replace(/:\d+$/, ""))) return true;
    return origin !== undefined && origin.replace(/^https?:\/\//, "") !== host;
  }

  admits(headers: IncomingHttpHeaders): boolean {
    return this.isOurs(headers.authorization) || this.isOurs(`Bearer ${headers[TOKEN_HEADER] ?? ""}`);
  }

  prove(port: number, challenge: string): string {
    return challengeProof(this.token, port, challenge);
  }

  isOurs(authorization = ""): boolean {
    const token = /^Bearer +(.+)$/i.exec(authorization)?.[1];
    return token !== undefined && timingSafeEqual(digestOf(token), this.digest);
  }
}

function digestOf(token: string): Buffer {
  return createHash("sha256").update(token).digest();
}
