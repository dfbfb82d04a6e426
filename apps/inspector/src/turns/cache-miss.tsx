import { type CacheMiss, formatCost, type PromptDifference } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { Diff } from "../diff/diff";
import { count } from "../parts";

interface Props {
  miss: CacheMiss;
  difference: PromptDifference | undefined;
}

export function CacheMissCallout({ miss: { previousId, tokens, cost }, difference }: Props): JSX.Element {
  const previous = <a href={`#/turns/${previousId}`}>this thread's previous request to this model</a>;
  return (
    <section class="callout warn" aria-label="Cache miss">
      <h2>The cache missed</h2>
      <p>
        Up to {count(tokens)} tokens of {previous} were read again
        {cost !== undefined && `, for ${formatCost(cost)} more than from the cache`}.
      </p>
      {difference === "none" && <p>This request only adds to that one. The provider's cache may have expired.</p>}
      {typeof difference === "object" && (
        <>
          <p>
            The two first differ at <code>{difference.path}</code>.
          </p>
          <Diff before={difference.before} after={difference.after} />
        </>
      )}
    </section>
  );
}
