import { styleText } from "node:util";

/** The options of a command that takes `--json`. */
export interface JsonOption {
  json?: boolean;
}

/** Shows control characters as escapes, so that text from a file or a model cannot drive the terminal. */
export function printable(text: string): string {
  const lines = text.replaceAll("\r\n", "\n");
  return lines.replace(/(?![\n\t])\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

/** Whether there is someone to ask. */
export function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

export function paint(style: "bold" | "dim" | "green" | "red" | "yellow", text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

/** Rows in aligned columns, under a heading row. */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map((cell) => printable(cell).replace(/[\n\t]/g, " ")));
  const widths = (cells[0] ?? []).map((_, column) => Math.max(...cells.map((row) => row[column]?.length ?? 0)));
  const lines = cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
  return lines.map((line, at) => (at === 0 ? paint("bold", line) : line)).join("\n");
}

/** JSON leaves C1 control characters as they are, and terminals act on them. */
export function printJson(value: unknown, indent = 2): void {
  const text = JSON.stringify(value, null, indent);
  console.log(text.replace(/[\u007f-\u009f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`));
}

/** Counts the seconds of slow work on stderr, if that is a terminal. Clack's spinner would turn Ctrl+C into exit code 0. */
export async function withProgress<Result>(label: string, work: Promise<Result>): Promise<Result> {
  if (!process.stderr.isTTY) return work;
  const show = (text: string): boolean => process.stderr.write(`\r\x1b[K${text}`);
  let seconds = 0;
  show(`${printable(label)}… `);
  const timer = setInterval(() => show(`${printable(label)}… ${++seconds} s `), 1000);
  return work.finally(() => {
    clearInterval(timer);
    show("");
  });
}
