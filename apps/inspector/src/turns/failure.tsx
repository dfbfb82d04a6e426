import type { Trace, TraceDetail } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { revealBlamed } from "./requests";

export function Failure({ trace, content }: { trace: Trace; content: TraceDetail["content"] }): JSX.Element | null {
  if (!trace.error) return null;
  return (
    <div class="callout bad" role="alert">
      <p>{trace.error.message}</p>
      {content?.blamed && (
        <button type="button" onClick={revealBlamed}>
          Show {content.blamed}
        </button>
      )}
    </div>
  );
}
