import { useEffect, useState } from "preact/hooks";
import { reportStaleness } from "./freshness";
import { headersFor, storedCredential } from "./session";

const POLL_MS = 1000;
const LATE_MS = 5000;

class ApiError extends Error {
  constructor(readonly status: number) {
    super(`HTTP ${status}`);
  }
}

export async function get(path: string): Promise<Response> {
  const credential = storedCredential();
  if (!credential) throw new ApiError(401);
  const response = await fetch(`api/${path}`, { headers: headersFor(credential) });
  if (!response.ok) throw new ApiError(response.status);
  return response;
}

export async function getJson<Value>(path: string): Promise<Value> {
  return (await get(path)).json() as Promise<Value>;
}

export interface Loaded<Value> {
  value?: Value | undefined;
  /** The HTTP status of the last failure, or 0 if the proxy is gone. */
  failure?: number | undefined;
}

/** Loads now and whenever `key` changes. With `polls`, also every second; `load` gets the last value. */
export function useLoaded<Value>(
  load: (last: Value | undefined) => Promise<Value>,
  key: unknown,
  polls = false,
): Loaded<Value> {
  const [state, setState] = useState<Loaded<Value>>({});
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isCurrent = true;
    let last: Loaded<Value> = {};
    const poll = Symbol();
    const refresh = async (): Promise<void> => {
      if (polls) timer = setTimeout(() => reportStaleness(poll, "late"), LATE_MS);
      const next = await load(last.value).then(
        (value): Loaded<Value> => ({ value }),
        (error: unknown) => ({ value: last.value, failure: error instanceof ApiError ? error.status : 0 }),
      );
      if (!isCurrent) return;
      if (next.value !== last.value || next.failure !== last.failure) setState(next);
      last = next;
      if (!polls) return;
      clearTimeout(timer);
      reportStaleness(poll, next.failure);
      timer = setTimeout(refresh, POLL_MS);
    };
    void refresh();
    return () => {
      isCurrent = false;
      clearTimeout(timer);
      reportStaleness(poll, undefined);
    };
  }, [key, polls]);
  return state;
}
