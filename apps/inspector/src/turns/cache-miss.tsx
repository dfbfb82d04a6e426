import type { CacheMiss } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { BeforeAfter } from "../parts";

export function CacheMissCallout({ previousId, difference }: CacheMiss): JSX.Element {
  const previous = <a href={`#/turns/${previousId}`}>the one before</a>;
  return (
    <section class="callout warn">
      <h2>The cache missed</h2>
      {difference ? (
        <>
          <p>
            This request first differs from {previous} at <code>{difference.path}</code>.
          </p>
          <BeforeAfter {...difference} />
        </>
      ) : (
        <p>
          This request only adds to {previous}. So the provider's cache had expired, or it does not cache or report this
          prompt.
        </p>
      )}
    </section>
  );
}
