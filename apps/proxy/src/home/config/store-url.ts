export const STORE_URL_FORM =
  "must look like redis://HOST:6379, or rediss://USER:PASSWORD@HOST:6379/0 for TLS. Percent-encode signs such as /, # and % in a password";

export interface StoreAddress {
  host: string;
  port: number;
  database: number;
  usesTls: boolean;
  username: string;
  password: string;
  /** The password as it stands in the URL, and as it is sent. */
  secrets: string[];
  /** The host and port, which are safe to show. */
  label: string;
}

/** Nothing if the text is not the URL of a Redis or Valkey server. */
export function readStoreUrl(text: string | undefined): StoreAddress | undefined {
  if (!text) return undefined;
  try {
    const url = new URL(text);
    const scheme = /^(?:redis|valkey)(s?):$/.exec(url.protocol);
    const path = /^(?:\/(\d+))?\/?$/.exec(url.pathname);
    if (!scheme || !path || !url.hostname || url.search || url.hash) return undefined;
    const port = Number(url.port || 6379);
    const password = decodeURIComponent(url.password);
    // Parsing encodes some signs that were typed as they are.
    const typed = /\/\/[^:]*:(.*)@/.exec(text)?.[1] ?? "";
    return {
      host: url.hostname.replace(/^\[|\]$/g, ""),
      port,
      database: Number(path[1] ?? 0),
      usesTls: scheme[1] === "s",
      username: decodeURIComponent(url.username),
      password,
      secrets: password ? [typed, password] : [],
      label: `${url.hostname}:${port}`,
    };
  } catch {
    return undefined;
  }
}
