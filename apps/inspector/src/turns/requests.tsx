import type { Piece, TraceContent } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Badge } from "../parts";

export function revealBlamed(): void {
  const summary = document.querySelector<HTMLElement>(".blamed > summary");
  summary?.scrollIntoView({ block: "center" });
  summary?.focus();
}

export function Requests({ content, wasSent }: { content: TraceContent; wasSent: boolean }): JSX.Element {
  const { received, isRewritten, sent, path, blamed } = content;
  return (
    <div class="pair">
      <section aria-label="From Codex">
        <h2>From Codex</h2>
        {isRewritten && <p class="faint">Shown after Dragoman changed its tools or its summary, as the notes say.</p>}
        {received.map((piece) => (
          <PieceRow key={piece.path} piece={piece} isBlamed={false} />
        ))}
      </section>
      <section aria-label="To the provider">
        <h2>
          To the provider <span class="faint">{path}</span>
        </h2>
        {!sent && <p class="faint">{wasSent ? "This request was not kept." : "Nothing has been sent."}</p>}
        {sent?.map((piece) => (
          <PieceRow key={piece.path} piece={piece} isBlamed={piece.path === blamed} />
        ))}
      </section>
    </div>
  );
}

/** Its JSON is drawn only while it is open, because a history has thousands of these. */
function PieceRow({ piece, isBlamed }: { piece: Piece; isBlamed: boolean }): JSX.Element {
  const [isOpen, setIsOpen] = useState(isBlamed);
  return (
    <details
      class={isBlamed ? "piece blamed" : "piece"}
      open={isOpen}
      onToggle={(event) => setIsOpen(event.currentTarget.open)}
    >
      <summary class="name">
        {isBlamed && <Badge tone="bad">refused</Badge>}
        <code>{piece.path}</code> <span class="faint">{piece.summary}</span>
      </summary>
      {isOpen && <pre>{piece.json}</pre>}
    </details>
  );
}
