import { createHmac } from "node:crypto";

/**
 * What a listener answers to `GET /healthz?challenge=…`, to prove that it holds the token without showing it.
 * The port is part of it, so that an impostor cannot pass the question on to a real proxy elsewhere.
 */
export function challengeProof(token: string, port: number, challenge: string): string {
  return createHmac("sha256", token).update(`dragoman ${port} ${challenge}`).digest("base64url");
}

/** The reply to `GET /api/status`. */
export interface ProxyStatus {
  pid: number;
  startedAt: number;
  openRequests: number;
  providers: string[];
  /** Why the config on disk is not the one in use. */
  configError?: string | undefined;
  /** False if there is no earlier config to go on with, so that each turn fails with `configError`. */
  hasConfig: boolean;
}
