import type { ComponentChildren, JSX } from "preact";

export function Empty({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export type Tone = "good" | "bad" | "warn" | "plain";

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }): JSX.Element {
  return <span class={`badge ${tone}`}>{children}</span>;
}

export function Facts({ facts }: { facts: Record<string, string | false | undefined> }): JSX.Element {
  return (
    <dl class="facts">
      {Object.entries(facts).map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function Table({ head, rows }: { head: string[]; rows: ComponentChildren[][] }): JSX.Element {
  return (
    <table>
      <thead>
        <tr>
          {head.map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, column) => (
              <td key={column} data-heading={head[column]}>
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Texts side by side, each under its label. */
export function Quotes({ texts }: { texts: Record<string, string | undefined> }): JSX.Element {
  return (
    <div class="pair">
      {Object.entries(texts).map(
        ([label, text]) =>
          text !== undefined && (
            <figure key={label}>
              <figcaption>{label}</figcaption>
              <pre>{text || "(nothing)"}</pre>
            </figure>
          ),
      )}
    </div>
  );
}

export const count = (value: number): string => value.toLocaleString("en");

export const duration = (milliseconds: number): string =>
  milliseconds < 1000 ? `${milliseconds} ms` : `${(milliseconds / 1000).toFixed(1)} s`;

export const codePointOf = (character: string): string =>
  `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
