import { callTool } from "@dragoman/fixtures";

/** The settings of a model for which each step of `workForEver` costs a dollar. */
export const A_DOLLAR = { price: { input: 1000, output: 0 } };

/** A model that never finishes, and never repeats itself. */
export function workForEver() {
  let step = 0;
  return (view) => ({ ...callTool("exec_command", { cmd: `echo ${++step}` })(view), usage: { input: 1000 } });
}
