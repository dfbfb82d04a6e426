// Calls that can achieve nothing in the next step. A small model makes them again and again, whatever it is told.
import { callsOf, type Step, textOf } from "../model/conversation";
import { isWaitTool } from "./progress";

/** As Codex reports it, and as a summary may. */
const SESSION = /session\D{0,20}\d/i;

export function withheldTools(steps: readonly Step[]): string[] {
  return [...repeatedTool(steps), ...(steps.some(namesSession) ? [] : ["write_stdin"])];
}

/** The tool of a call that was just made twice. */
function repeatedTool(steps: readonly Step[]): string[] {
  const [before, last] = steps.slice(-2).map((step) => (step.role === "assistant" ? callsOf(step).at(-1) : undefined));
  const isRepeat = last && last.name === before?.name && last.arguments === before.arguments;
  return isRepeat && !isWaitTool(last.name) ? [last.name] : [];
}

function namesSession(step: Step): boolean {
  const contents = step.role === "assistant" ? callsOf(step).map(({ result }) => result) : [step.content];
  return contents.some((content) => SESSION.test(textOf(content)));
}
