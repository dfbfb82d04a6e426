import { heldKeys, namesVariable, type Registry } from "@dragoman/proxy";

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
  const { keyHolders, config, secretVariables } = registry;
  const kept = config.shell_keeps ?? [];
  const withKeys = keyHolders.filter(({ key }) => key);
  const headerVariables = registry.headerVariables.filter(([name]) => !namesVariable(kept, name));
  const inUse = [
    ...withKeys.flatMap(({ keyVariables }) => keyVariables),
    ...headerVariables.flatMap(([name, value]) => (value ? name : [])),
  ];
  return {
    variables: secretVariables,
    variablesInUse: inUse.filter((name) => !namesVariable(kept, name)),
    keys: heldKeys(registry),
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
