import { getJson, useLoaded } from "./api";

/** Follows what other processes change too, such as the usage log and the config. An equal answer redraws nothing. */
export function useLive<Value>(path: string): Value | undefined {
  const load = async (last: Value | undefined): Promise<Value> => {
    const next = await getJson<Value>(path);
    return last && JSON.stringify(last) === JSON.stringify(next) ? last : next;
  };
  return useLoaded(load, path, true).value;
}
