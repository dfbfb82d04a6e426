import type { Environment } from "../home/paths";
import { SetupError } from "../home/setup-error";
import { readLimits } from "../spending/limits";
import { readProxyVariables } from "../upstream/proxy-variables";

/** The mistake in a variable that no turn can do without. Unlike one in a file, it lasts as long as the process. */
export function findVariableError(env: Environment): string | undefined {
  try {
    readLimits({}, env);
    readProxyVariables(env);
    return undefined;
  } catch (error) {
    if (error instanceof SetupError) return error.message;
    throw error;
  }
}
