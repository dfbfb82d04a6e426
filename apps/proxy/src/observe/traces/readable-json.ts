/** JSON in which a text keeps its lines. */
export function readableJson(value: unknown, replacer?: (key: string, each: unknown) => unknown): string {
  const json = JSON.stringify(value, replacer, 2) ?? "";
  return json.replace(/\\./g, (escaped) => (escaped === "\\n" ? "\n" : escaped));
}
