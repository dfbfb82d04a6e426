import { createHash } from "node:crypto";
import { authHeaders, type Profile } from "@dragoman/core";
import type { Provider } from "../registry/provider";

/** What a provider gets beside the wire's own headers. Nothing of Codex's is copied. */
export function providerHeaders(provider: Provider, profile: Profile, threadId = ""): Record<string, string> {
  const headers = provider.key ? authHeaders(profile, provider.key) : {};
  if (profile.session_header) {
    headers[profile.session_header] = createHash("sha256").update(threadId).digest("hex").slice(0, 32);
  }
  return headers;
}
