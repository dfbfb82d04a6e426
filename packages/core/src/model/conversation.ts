import type { JsonObject } from "../json/values";
import type { Effort } from "./profile";

/** What a model is shown, the same for every wire: plain functions and a history that every strict host accepts. */
export interface Conversation {
  system: string;
  /** Starts with a user step, and ends with one or with an assistant step that has calls. */
  steps: Step[];
  tools: FunctionTool[];
  toolChoice?: "auto" | "none" | "required" | { name: string } | undefined;
  parallelCalls?: boolean | undefined;
  webSearch?: boolean | undefined;
  effort?: Effort | undefined;
  format?: OutputFormat | undefined;
  /** They stay listed, but with `tools_in_prompt` the host does not let the model call them in this step. */
  withheldTools?: string[] | undefined;
  /** Sent whenever it is set. */
  maxOutputTokens?: number | undefined;
  temperature?: number | undefined;
  topP?: number | undefined;
  cacheKey?: string | undefined;
  /** The last step is a "Continue." of ours, because the history ended with the assistant's text. */
  endsWithContinue?: boolean;
}

export interface FunctionTool {
  name: string;
  description: string;
  schema: JsonObject;
  /** A search found it, so it was not in the tool list when the thread began. */
  isFound?: boolean;
}

export type OutputFormat = { type: "schema"; name: string; schema: JsonObject; strict: boolean } | { type: "object" };

export type Step = UserStep | AssistantStep;

export interface UserStep {
  /** A developer step is a notice from Codex in mid-thread. Wires without such a role send it as the user's. */
  role: "user" | "developer";
  content: Content[];
}

export interface AssistantStep {
  role: "assistant";
  parts: AssistantPart[];
}

export type Content = { type: "text"; text: string } | ImageContent;

export interface ImageContent {
  type: "image";
  url: string;
  detail: string | undefined;
}

export type AssistantPart = TextPart | ReasoningPart | CallPart;

export interface TextPart {
  type: "text";
  text: string;
  phase: string | undefined;
}

export interface ReasoningPart {
  type: "reasoning";
  text: string;
  /** What this wire's decoder saved with the part. Present only for the model that issued it. */
  state: JsonObject | undefined;
}

/** A call holds its result, so the two cannot be parted or left unpaired. */
export interface CallPart {
  type: "call";
  id: string;
  name: string;
  /** The text of a JSON object. */
  arguments: string;
  state: JsonObject | undefined;
  result: Content[];
  isError: boolean;
  /** The callable tools that this call found, if it is a search. */
  found: string[];
}

export function textContent(text: string): Content[] {
  return [{ type: "text", text }];
}

export function textOf(content: readonly (Content | AssistantPart)[], separator = "\n"): string {
  let text: string | undefined;
  for (const part of content) {
    if (part.type === "text") text = text === undefined ? part.text : text + separator + part.text;
  }
  return text ?? "";
}

export function imagesOf(content: readonly Content[]): ImageContent[] {
  return content.filter((part) => part.type === "image");
}

export function callsOf(step: AssistantStep): CallPart[] {
  return step.parts.filter((part) => part.type === "call");
}

/** Every image, the oldest first. */
export function imagesIn({ steps }: Pick<Conversation, "steps">): ImageContent[] {
  return steps.flatMap((step) =>
    step.role === "assistant" ? callsOf(step).flatMap((call) => imagesOf(call.result)) : imagesOf(step.content),
  );
}

/** The conversation with something else in place of each image, the oldest first. */
export function mapImages(conversation: Conversation, change: (image: ImageContent) => Content): Conversation {
  const changeAll = (content: Content[]): Content[] =>
    content.map((part) => (part.type === "image" ? change(part) : part));
  const steps = conversation.steps.map((step): Step => {
    if (step.role !== "assistant") return { ...step, content: changeAll(step.content) };
    const parts = step.parts.map((part) => (part.type === "call" ? { ...part, result: changeAll(part.result) } : part));
    return { ...step, parts };
  });
  return { ...conversation, steps };
}
