import { useEffect, useState } from "preact/hooks";

/** The page and the turn's id, from an address that ends in `#/turns/ID`. */
export function currentRoute(): [page: string | undefined, id: string | undefined] {
  const [, page, id] = location.hash.split("/");
  return [page, id?.toLowerCase()];
}

/** Redraws when the address changes. Gives a function to call after `replaceState`, of which browsers say nothing. */
export function useAddress(): () => void {
  const [, setAddress] = useState(location.href);
  const follow = (): void => setAddress(location.href);
  useEffect(() => {
    // A step through the history that also changes the query brings no `hashchange`.
    addEventListener("popstate", follow);
    follow();
    return () => removeEventListener("popstate", follow);
  }, []);
  return follow;
}

export function useRoute(): ReturnType<typeof currentRoute> {
  useAddress();
  return currentRoute();
}

/** Leaves no step in the history, so that Back need not walk through every turn that was passed. */
export function showTurn(id: string): void {
  location.replace(`#/turns/${id}`);
}
