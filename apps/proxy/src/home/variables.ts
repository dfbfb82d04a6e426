import type { Environment } from "./paths";

/** Whether two names mean one variable. On Windows, names have no case. */
export function isSameVariable(one: string, other: string): boolean {
  return process.platform === "win32" ? one.toUpperCase() === other.toUpperCase() : one === other;
}

export function namesVariable(names: readonly string[], name: string): boolean {
  return names.some((each) => isSameVariable(each, name));
}

/**
 * A copy of an environment with these changes, in which `undefined` removes a variable. Use it in place of a spread: on
 * Windows that would miss `Path` when asked for `PATH`, and hold both spellings after a change.
 */
export function withVariables(env: Environment, ...changes: Environment[]): NodeJS.ProcessEnv {
  const copy = Object.fromEntries(Object.entries(env));
  const spellingOf = (name: string): string => Object.keys(copy).find((each) => isSameVariable(each, name)) ?? name;
  for (const [name, value] of changes.flatMap((change) => Object.entries(change))) {
    if (value === undefined) delete copy[spellingOf(name)];
    else copy[spellingOf(name)] = value;
  }
  if (process.platform !== "win32") return copy;
  const keyOf = (name: string | symbol): string | symbol => (typeof name === "string" ? spellingOf(name) : name);
  return new Proxy(copy, {
    get: (target, name) => Reflect.get(target, keyOf(name)),
    has: (target, name) => Reflect.has(target, keyOf(name)),
    set: (target, name, value) => Reflect.set(target, keyOf(name), value),
    deleteProperty: (target, name) => Reflect.deleteProperty(target, keyOf(name)),
  });
}

/** The first of these variables that is set and not blank. */
export function readVariable(env: Environment, ...names: readonly string[]): string | undefined {
  return names.map((name) => env[name]?.trim()).find(Boolean);
}

/** People paste a key where its variable's name belongs. */
export function isVariableName(text: string): boolean {
  return /^[A-Za-z_]\w*$/.test(text);
}
