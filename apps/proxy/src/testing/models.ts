import { type Answer, callTool, inOrder, type Reply, type RequestView, type Responder } from "@dragoman/fixtures";

/** The reply that ends a scripted turn. */
export const DONE = { text: "Done." } satisfies Reply;

export const CHILD_TASK = "Measure the bridge.";
export const CHILD_ANSWER = "The bridge is 81 metres long.";

export function toolNames({ tools }: RequestView): string[] {
  return tools.map(({ name }) => name);
}

export function textOf({ steps }: RequestView, role: "system" | "user" | "assistant"): string {
  return steps.flatMap((step) => (step.role === role ? step.text : [])).join("\n");
}

/** Several calls to declared tools in one reply. */
export function together(...callers: ((view: RequestView) => Reply)[]): (view: RequestView) => Reply {
  return (view) => ({ calls: callers.flatMap((caller) => caller(view).calls ?? []) });
}

export function isChild(view: RequestView): boolean {
  return textOf(view, "user").includes(CHILD_TASK);
}

/** A parent that follows a script, and a child that answers only if its task reaches it as user text. */
export function parentAndChild(parentAnswers: (Answer | Responder)[]): Responder {
  const parent = inOrder(parentAnswers);
  return (view, request) => (isChild(view) ? { text: CHILD_ANSWER } : parent(view, request));
}

/** Waits for the V1 agent whose `agent_id` is in the last result. */
export function waitForSpawned(view: RequestView): Reply {
  const { agent_id: id } = JSON.parse(view.results.at(-1)?.text ?? "");
  return callTool("wait_agent", { targets: [id] })(view);
}
