import type { Profile, WireName } from "./profile";

const USUAL: Partial<Record<WireName, string>> = { anthropic: "x-api-key", gemini: "x-goog-api-key" };

/** The header in which this host takes its key. */
export function authHeaders({ auth, wire }: Pick<Profile, "auth" | "wire">, key: string): Record<string, string> {
  const name = auth === "wire" ? (USUAL[wire] ?? "bearer") : auth;
  return name === "bearer" || name === "codex-login" ? { authorization: `Bearer ${key}` } : { [name]: key };
}
