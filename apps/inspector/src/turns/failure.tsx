import type { Trace, TraceDetail } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { Quotes } from "../parts";
import { revealBlamed } from "./requests";

export function Failure({ trace, detail }: { trace: Trace; detail: TraceDetail | undefined }): JSX.Element | null {
  if (!trace.error) return null;
  const { message, stack, isShortened } = trace.error;
  const { content, whole } = detail ?? {};
  return (
    <div class="callout bad" role="alert">
      <p>{message}</p>
      {whole?.error && <Quotes texts={{ "The whole error": whole.error }} />}
      {isShortened && detail && !whole?.error && <p>The error was longer than this, and the rest is not in memory.</p>}
      {stack && <Quotes texts={{ "Where it happened in Dragoman": stack }} />}
      {content?.blamed && (
        <button type="button" onClick={revealBlamed}>
          Show {content.blamed}
        </button>
      )}
    </div>
  );
}
