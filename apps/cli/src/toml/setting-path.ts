export type Settings = Record<string, unknown>;

/** The keys that lead to a setting, such as `["features", "apps"]`. */
export type SettingPath = readonly string[];

export function isTable(value: unknown): value is Settings {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export function valueAt(settings: unknown, path: SettingPath): unknown {
  return path.reduce((table, key) => (isTable(table) && Object.hasOwn(table, key) ? table[key] : undefined), settings);
}

/** A copy with one setting changed or, with `undefined`, deleted. */
export function withValue(settings: unknown, [key = "", ...rest]: SettingPath, value: unknown): Settings {
  const table = isTable(settings) ? { ...settings } : {};
  table[key] = rest.length > 0 ? withValue(table[key], rest, value) : value;
  if (table[key] === undefined) delete table[key];
  return table;
}

export function startsWith(path: SettingPath, start: SettingPath): boolean {
  return start.every((key, at) => path[at] === key);
}
