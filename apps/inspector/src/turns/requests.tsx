import type { Piece, TraceContent } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Badge } from "../parts";

export function revealBlamed(): void {
  const summary = document.querySelector<HTMLElement>(".blamed > summary");
  summary?.scrollIntoView({ block: "center" });
  summary?.focus();
}

export function Requests({ content: { received, sent, path, blamed } }: { content: TraceContent }): JSX.Element {
  return (
    <div class="pair">
      <section aria-label="From Codex">
        <h2>From Codex</h2>
        {received.map((piece) => (
          <PieceRow key={piece.path} piece={piece} isBlamed={false} />
        ))}
      </section>
      <section aria-label="To the provider">
        <h2>
          To the provider <span class="faint">{path}</span>
        </h2>
        {sent.length === 0 && <p class="faint">Nothing was sent.</p>}
        {sent.map((piece) => (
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
