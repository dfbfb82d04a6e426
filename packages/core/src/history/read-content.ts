import { parseJson } from "../json/parse";
import { asArray, asObject, asString, isObject, type JsonObject } from "../json/values";
import type { Content } from "../model/conversation";
import { Failure } from "../model/failure";
import type { TakeNote } from "../model/notes";
import { isOpenAiCiphertext } from "./envelope";

export interface ContentRules {
  /** Why the model cannot be shown this image, if it cannot. */
  refuseImage(url: string): string | undefined;
  note: TakeNote;
}

/** The text and images of a message or a tool output. What the model cannot take leaves a placeholder. */
export function readContent(value: unknown, rules: ContentRules): Content[] {
  const parts = Array.isArray(value) ? value : [isObject(value) ? JSON.stringify(value) : asString(value)];
  return parts
    .map((part): Content => (typeof part === "string" ? { type: "text", text: part } : readPart(asObject(part), rules)))
    .filter((part) => part.type === "image" || part.text !== "");
}

/** The parts in a tool's output that is their JSON text. Only an image is worth it: as text, it costs a fortune. */
export function unpackImageParts(output: unknown): unknown {
  if (typeof output !== "string" || !/^\s*[[{]/.test(output) || !output.includes("image")) return output;
  const parsed = parseJson(output);
  const { content, ...rest } = asObject(parsed);
  const isWrapped = Array.isArray(content);
  const parts = isWrapped ? content : [parsed].flat();
  if (!parts.some((part) => imagePartOf(part))) return output;
  const others = isWrapped && Object.keys(rest).length > 0 ? [rest] : [];
  return [...parts, ...others].map((part) => imagePartOf(part) ?? textPartOf(part));
}

/** An image with its data, in the form of the Responses, Chat or Anthropic API, or of MCP. */
function imagePartOf(value: unknown): JsonObject | undefined {
  const part = asObject(value);
  if (!["input_image", "image_url", "image"].includes(asString(part.type))) return undefined;
  const { data, mimeType, media_type } = isObject(part.source) ? part.source : part;
  const url =
    typeof data === "string"
      ? `data:${asString(mimeType ?? media_type)};base64,${data}`
      : asString(part.image_url) || asString(asObject(part.image_url).url);
  return url.startsWith("data:image/") ? { type: "input_image", image_url: url, detail: part.detail } : undefined;
}

function textPartOf(value: unknown): unknown {
  const { type, text } = asObject(value);
  return /^(?:input_|output_)?text$/.test(asString(type)) && typeof text === "string" ? text : JSON.stringify(value);
}

function readPart(part: JsonObject, rules: ContentRules): Content {
  const omit = (what: string, why: string): Content => {
    rules.note({ kind: "dropped", topic: "item", message: `Left out ${what}: ${why}.` });
    return { type: "text", text: `[Left out ${what}: ${why}.]` };
  };
  if (typeof part.text === "string") return { type: "text", text: part.text };
  switch (part.type) {
    case "input_image": {
      const url = asString(part.image_url) || asString(asObject(part.image_url).url);
      const refusal = url ? rules.refuseImage(url) : "it is stored with another provider";
      return refusal ? omit("an image", refusal) : { type: "image", url, detail: asString(part.detail) || undefined };
    }
    case "encrypted_content":
      // Codex encrypts nothing itself: from any model but OpenAI's, this field is plain text.
      if (isOpenAiCiphertext(part.encrypted_content)) return omit("some content", "only OpenAI can decrypt it");
      return { type: "text", text: asString(part.encrypted_content) };
    case "refusal":
      return { type: "text", text: asString(part.refusal) };
    default:
      return omit(`content of type ${asString(part.type).slice(0, 40)}`, "this model cannot take it");
  }
}

/** A child must never start on an empty task, so ciphertext in an agent's message is an error. */
export function readAgentMessage(item: JsonObject, rules: ContentRules): Content[] {
  if (asArray(item.content).some((part) => isOpenAiCiphertext(asObject(part).encrypted_content))) {
    const detail = "a message from another agent; plain_agent_messages = true on the OpenAI provider prevents this";
    throw new Failure("foreign_ciphertext", detail);
  }
  return readContent(item.content, rules);
}
