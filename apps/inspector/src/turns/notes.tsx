import type { Trace } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { Badge, BeforeAfter } from "../parts";

export function Notes({ notes }: Pick<Trace, "notes">): JSX.Element | null {
  if (notes.length === 0) return null;
  return (
    <section>
      <h2>What Dragoman changed</h2>
      {notes.map(({ kind, message, before, after }, at) => (
        <div key={at} class="note">
          <Badge tone={kind === "rejection" ? "bad" : kind === "history" || kind === "dropped" ? "plain" : "warn"}>
            {kind}
          </Badge>
          {message}
          <BeforeAfter before={before} after={after} />
        </div>
      ))}
    </section>
  );
}
