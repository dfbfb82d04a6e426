import type { Trace } from "@dragoman/proxy/traces";
import type { JSX } from "preact";

/** Says where what the page shows is less than the turn itself. */
export function Missing({ copy, omissions }: { copy: Trace["copy"]; omissions: string[] }): JSX.Element {
  return (
    <>
      {copy && (
        <section class="callout warn">
          <h2>This is a redacted copy</h2>
          <p>
            The turn's proxy has exited. Its text is replaced, and a report of it also replaces your own names of
            providers and models. The notes and the request to the provider come from replaying the copy.
          </p>
          {!copy.hasTimes && <p>An older release saved it without its times and counts, and replaced more names.</p>}
        </section>
      )}
      {omissions.length > 0 && (
        <section class="callout warn">
          <h2>This turn was too large to keep whole</h2>
          <p>
            {omissions.join(" ")} <code>trace_megabytes</code> in the config sets how much of a request is kept.
          </p>
        </section>
      )}
    </>
  );
}
