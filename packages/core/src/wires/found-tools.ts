import { type Conversation, callsOf } from "../model/conversation";

/** The tools that the history itself can load, where a search found them. The list before it then stays as it was. */
export function toolsLoadedBySearch({ tools, steps }: Conversation): Set<string> {
  const found = tools.filter((tool) => tool.isFound);
  // Hosts want one tool at least from the start.
  if (found.length === 0 || found.length === tools.length) return new Set();
  const calls = steps.flatMap((step) => (step.role === "assistant" ? callsOf(step) : []));
  const referenced = new Set(calls.flatMap((call) => call.found));
  return new Set(found.map((tool) => tool.name).filter((name) => referenced.has(name)));
}
