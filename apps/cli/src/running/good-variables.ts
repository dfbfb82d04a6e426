import { findVariableError } from "@dragoman/proxy";
import type { Environment } from "@dragoman/proxy/home";

/** Whether a proxy could serve with these. This has a file of its own because the check loads most of the proxy. */
export function hasGoodVariables(env: Environment): boolean {
  return findVariableError(env) === undefined;
}
