import type { JSX } from "preact";
import { type Staleness, useStaleness } from "./freshness";

/** `hasLoaded` is false until the first answer, before which nothing is live. */
export function Connection({ hasLoaded, isLocked }: { hasLoaded: boolean; isLocked: boolean }): JSX.Element {
  const staleness = useStaleness();
  return (
    <span role="status" class={staleness === undefined ? "faint" : "bad"}>
      {!isLocked && (staleness === undefined ? hasLoaded && "Live" : describe(staleness))}
    </span>
  );
}

function describe(staleness: Staleness): string {
  if (staleness === "late") return "Not live: the proxy is slow to answer.";
  if (staleness === 0) return "This proxy has stopped. Run dragoman inspect again.";
  return `Not live: the proxy answers with HTTP ${staleness}.`;
}
