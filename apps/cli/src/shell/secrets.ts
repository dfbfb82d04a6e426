import { isHeaderKeyName, namesVariable, type Registry } from "@dragoman/proxy";

/** A shorter key is a placeholder such as `ollama`, which may well be part of a PATH. */
const SHORTEST_REAL_KEY = 16;

/** A header may hold a team's or a project's name, which is part of a PATH too. A token has digits and no slash. */
const TOKEN_SHAPED = /^(?=.*\d)[^/\\]+$/;

/** What must not reach the model's shell. */
export interface Secrets {
  /** Variables that are secret whatever they hold. */
  variables: string[];
  /** Those of them that belong to a provider or an engine with a key, whether or not they are set here. */
  variablesInUse: string[];
  /** Keys, which are secret under any variable's name. */
  keys: string[];
  /** The variables that the user exempted. */
  kept: string[];
}

export function listSecrets(registry: Registry): Secrets {
  const { keyHolders, candidates, sources, config, secretVariables } = registry;
  const kept = config.shell_keeps ?? [];
  const withKeys = keyHolders.filter(({ key }) => key);
  const headerVariables = registry.headerVariables.filter(([name]) => !namesVariable(kept, name));
  const keys = [
    ...[...sources.keys].flatMap(([name, key]) => (isHeaderKeyName(name) ? [] : key)),
    ...candidates.flatMap(({ keyCommand }) => keyCommand?.printed ?? []),
    ...withKeys.flatMap(({ key }) => key ?? []),
    ...headerVariables.flatMap(([, value]) => (value && TOKEN_SHAPED.test(value) ? value : [])),
  ];
  const inUse = [
    ...withKeys.flatMap(({ keyVariables }) => keyVariables),
    ...headerVariables.flatMap(([name, value]) => (value ? name : [])),
  ];
  return {
    variables: secretVariables,
    variablesInUse: inUse.filter((name) => !namesVariable(kept, name)),
    keys: keys.filter((key) => key.length >= SHORTEST_REAL_KEY),
    kept,
  };
}

/** The names of those of these variables that hold a secret, spelt as they are there. */
export function findSecretVariables(values: NodeJS.ProcessEnv, { variables, keys, kept }: Secrets): string[] {
  return Object.keys(values).filter((name) => {
    const value = values[name];
    if (!value || namesVariable(kept, name)) return false;
    return namesVariable(variables, name) || keys.some((key) => value.includes(key));
  });
}
