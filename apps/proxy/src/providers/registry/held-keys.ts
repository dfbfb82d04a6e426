import { readStoreUrl } from "../../home/config/store-url";
import { namesVariable } from "../../home/variables";
import { isHeaderKeyName } from "../custom-headers";
import type { Registry } from "./registry";

/** Anything less is a placeholder such as `ollama` or `not-needed`, which may well be part of a PATH or of a text. */
const SECRET_SHAPED = /^(?:.{16,}|(?=.*\d)(?=.*[a-z]).{12,})$/is;

/** A header may hold a team's or a project's name, which is part of a PATH too. A token has digits and no slash. */
const TOKEN_SHAPED = /^(?=.*\d)[^/\\]+$/;

/** Whatever its shape, the value of such a header is a credential. */
const CREDENTIAL_HEADER = /auth|key|token|secret|cookie/i;

/** The keys that no model may see, in a prompt or in its shell: all that are known here, but for `shell_keeps`. */
export function heldKeys(registry: Registry, more: readonly (string | undefined)[] = []): string[] {
  const { keyHolders, candidates, sources, config, env } = registry;
  const stored = [...sources.keys];
  const headerValues = [
    ...stored.flatMap(([name, value]) => (isHeaderKeyName(name) ? value : [])),
    ...registry.headerVariables.map(([, value]) => value),
  ];
  const headers = [
    ...Object.values(config.providers ?? {}).flatMap((table) => Object.entries(table.http_headers ?? {})),
    ...candidates.flatMap((provider) => Object.entries(provider.headers.values)),
  ];
  const keys = [
    ...stored.flatMap(([name, key]) => (isHeaderKeyName(name) ? [] : key)),
    ...candidates.flatMap(({ keyCommand }) => keyCommand?.printed ?? []),
    ...keyHolders.flatMap(({ key, keyVariables }) => [key, ...keyVariables.map((name) => env[name]?.trim())]),
    ...headerValues.flatMap((value) => (value && TOKEN_SHAPED.test(value) ? withoutScheme(value) : [])),
    ...headers.flatMap(([name, value]) => (CREDENTIAL_HEADER.test(name) ? withoutScheme(value) : [])),
    ...(readStoreUrl(config.store_url)?.secrets ?? []),
    ...more,
  ];
  const keptNames = config.shell_keeps
    ? Object.keys(env).filter((name) => namesVariable(config.shell_keeps ?? [], name))
    : [];
  const kept = keptNames.map((name) => withoutScheme(env[name] ?? ""));
  return [...new Set(keys)].flatMap((key) => (key && SECRET_SHAPED.test(key) && !kept.includes(key) ? key : []));
}

/** A file may hold the token of `Bearer TOKEN` alone. */
function withoutScheme(value: string): string {
  return value.trim().replace(/^(?:bearer|basic|token) +/i, "");
}
