import type { ToolRow } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { Badge, Table } from "../parts";

export function Tools({ tools }: { tools: ToolRow[] }): JSX.Element {
  const seen = tools.filter(({ seenAs }) => seenAs).length;
  const rows = tools.map(({ declared, kind, seenAs, isFound }) => [
    <code key="declared">{declared}</code>,
    isFound ? `${kind}, found by a search` : kind,
    seenAs ? (
      <code key="seen">{seenAs}</code>
    ) : (
      <Badge key="unseen" tone="warn">
        not offered
      </Badge>
    ),
  ]);
  return (
    <details>
      <summary>
        <h2>
          Tools: the model saw {seen} of {tools.length}
        </h2>
      </summary>
      {rows.length > 0 && <Table head={["Codex declared", "Kind", "The model saw"]} rows={rows} />}
      {tools.some(({ kind }) => kind === "tool search") && (
        <p class="faint">Codex declares MCP and agent tools only once a search has found them.</p>
      )}
    </details>
  );
}
