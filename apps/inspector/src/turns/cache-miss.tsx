import { type CacheMiss, formatCost, type PromptDifference, type ToolChanges } from "@dragoman/proxy/traces";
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
      {difference && <Cause difference={difference} />}
    </section>
  );
}

function Cause({ difference }: { difference: PromptDifference }): JSX.Element {
  if (difference === "none") return <p>This request only adds to that one. The provider's cache may have expired.</p>;
  if ("added" in difference) return <p>{describeTools(difference)}</p>;
  return (
    <>
      <p>
        The two first differ at <code>{difference.path}</code>.
      </p>
      <Diff before={difference.before} after={difference.after} />
    </>
  );
}

function describeTools({ added, removed }: ToolChanges): string {
  const sentences = Object.entries({ added, removed })
    .filter(([, names]) => names.length > 0)
    .map(
      ([change, names]) => `${names.length > 1 ? "These tools were" : "This tool was"} ${change}: ${names.join(", ")}.`,
    );
  return sentences.join(" ") || "The same tools came in another order.";
}
