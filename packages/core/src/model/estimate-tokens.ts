import type { AssistantPart, Content, Conversation } from "./conversation";

export const CHARACTERS_PER_TOKEN = 4;
const IMAGE_CHARACTERS = 1500 * CHARACTERS_PER_TOKEN;
const SCHEMA_CHARACTERS = 600;

/** A rough size of the prompt, for when the provider has not counted it. */
export function estimateTokens({ system, tools, steps }: Pick<Conversation, "system" | "tools" | "steps">): number {
  let characters = system.length;
  for (const tool of tools) characters += tool.description.length + SCHEMA_CHARACTERS;
  for (const step of steps) characters += sizeOf(step.role === "assistant" ? step.parts : step.content);
  return Math.ceil(characters / CHARACTERS_PER_TOKEN);
}

/** The same for a request in Codex's own form. What is encrypted takes far fewer tokens than its length suggests. */
export function estimateJsonTokens(value: unknown): number {
  if (typeof value === "string")
    return Math.ceil((value.startsWith("data:image/") ? IMAGE_CHARACTERS : value.length) / CHARACTERS_PER_TOKEN);
  const entries = typeof value === "object" ? Object.entries(value ?? {}) : [];
  return entries.reduce((sum, [key, each]) => sum + (key === "encrypted_content" ? 0 : estimateJsonTokens(each)), 0);
}

function sizeOf(parts: readonly (Content | AssistantPart)[]): number {
  let characters = 0;
  for (const part of parts) {
    if (part.type === "call") characters += part.arguments.length + sizeOf(part.result);
    else characters += part.type === "image" ? IMAGE_CHARACTERS : part.text.length;
  }
  return characters;
}

/** In UTF-8 bytes, which follow tokens and meaning across languages far better than characters do. */
export function sizeOfText(text: string): number {
  return new TextEncoder().encode(text).length;
}
