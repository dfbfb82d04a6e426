import { useEffect, useState } from "preact/hooks";

/** The page and the turn's id, from an address that ends in `#/turns/ID`. */
export function currentRoute(): [page: string | undefined, id: string | undefined] {
  const [, page, id] = location.hash.split("/");
  return [page, id?.toLowerCase()];
}

export function useRoute(): ReturnType<typeof currentRoute> {
  const [, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return currentRoute();
}

/** Leaves no step in the history, so that Back need not walk through every turn that was passed. */
export function showTurn(id: string): void {
  location.replace(`#/turns/${id}`);
}
