import { callsOf, type Step } from "../model/conversation";
import { isWaitTool } from "./progress";

/** The tool of a call that was just made twice. A small model does not heed advice to try another way. */
export function repeatedTool(steps: readonly Step[]): string | undefined {
  const [before, last] = steps.slice(-2).map((step) => (step.role === "assistant" ? callsOf(step).at(-1) : undefined));
  const isRepeat = last && last.name === before?.name && last.arguments === before.arguments;
  return isRepeat && !isWaitTool(last.name) ? last.name : undefined;
}
