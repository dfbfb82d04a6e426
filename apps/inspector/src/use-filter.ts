import { useAddress } from "./route";

/** A choice that is kept in the address's query, so that it outlasts a reload and goes with every link of the page. */
export function useFilter(name: string): [value: string, choose: (value: string) => void] {
  const follow = useAddress();
  const choose = (chosen: string): void => {
    const url = new URL(location.href);
    if (chosen) url.searchParams.set(name, chosen);
    else url.searchParams.delete(name);
    history.replaceState(null, "", url);
    follow();
  };
  return [new URLSearchParams(location.search).get(name) ?? "", choose];
}
