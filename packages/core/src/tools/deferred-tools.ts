import { asString, type JsonObject } from "../json/values";
import type { Declaration } from "./collect";
import { defersNestedTools } from "./script";

const TEXT = { type: "string" };

function objectOf(properties: JsonObject, required: string[] = Object.keys(properties)): JsonObject {
  return { type: "object", properties, required, additionalProperties: false };
}

function declare(namespace: string, name: string, description: string, parameters: JsonObject): Declaration {
  return { kind: "function", namespace, name, source: { description, parameters }, about: "" };
}

const OPTIONS = { type: "array", items: objectOf({ label: TEXT, description: TEXT }) };
const QUESTION = objectOf({ id: TEXT, header: TEXT, question: TEXT, options: OPTIONS });

/** Codex's prompts tell the model to call these, and it runs them, but it declares them only if its config says so. */
const DEFERRED: readonly Declaration[] = [
  declare(
    "message_user",
    "request_user_input",
    "In plan mode, asks the user up to three questions and waits. Give each a snake_case id, a header of at most 12 characters, and two or three options.",
    objectOf({ questions: { type: "array", items: QUESTION } }),
  ),
  declare("goals", "get_goal", "Gives the thread's goal, with its status and budget.", objectOf({})),
  declare(
    "goals",
    "create_goal",
    "Sets the thread's goal. Use it only when the user asks for one.",
    objectOf({ objective: TEXT, token_budget: { type: "integer" } }, ["objective"]),
  ),
  declare(
    "goals",
    "update_goal",
    "Ends work on the thread's goal: complete if all is done, blocked if you cannot go on, paused if the user asked.",
    objectOf({ status: { type: "string", enum: ["complete", "blocked", "paused"] } }),
  ),
];

export function isDeferredName(name: string): boolean {
  return DEFERRED.some((tool) => tool.name === name);
}

/** Those of the tools above that this request keeps out of sight. */
export function deferredTools(declared: readonly Declaration[], found: readonly Declaration[]): Declaration[] {
  const exec = declared.find((tool) => !tool.namespace && tool.name === "exec");
  const script = asString(exec?.source.description);
  const defers = declared.some((tool) => tool.kind === "search") || defersNestedTools(exec);
  if (!defers) return [];
  const own = [...declared, ...found].filter((tool) => !tool.namespace.startsWith("mcp__"));
  return DEFERRED.filter(({ name }) => !own.some((tool) => tool.name === name) && !script.includes(`### \`${name}\``));
}
