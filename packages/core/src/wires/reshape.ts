import { asArray, type JsonObject, without } from "../json/values";
import {
  type AssistantStep,
  type Content,
  type Conversation,
  callsOf,
  imagesIn,
  imagesOf,
  mapImages,
  type Step,
  textContent,
} from "../model/conversation";
import type { TakeNote } from "../model/notes";
import type { Profile } from "../model/profile";
import { movedImages, resultText } from "./result-images";
import { withToolsInPrompt } from "./tools-in-prompt";

/** The conversation in the order, roles and grouping that this host takes. Every wire encodes the result. */
export function reshape(given: Conversation, profile: Profile, note: TakeNote): Conversation {
  let conversation = profile.max_images > 0 ? keepNewestImages(given, profile.max_images, note) : given;
  if (profile.max_description > 0) conversation = shortenDescriptions(conversation, profile.max_description);
  if (profile.tools_in_prompt) conversation = withToolsInPrompt(conversation, profile);
  if (!profile.system_role) conversation = moveSystemPrompt(conversation);
  if (!profile.sampling) conversation = { ...conversation, temperature: undefined, topP: undefined };
  if (profile.omit_defaults) conversation = withoutDefaults(conversation);
  if (profile.calls_as_text && (conversation.toolChoice ?? "auto") === "auto") {
    conversation = { ...conversation, toolChoice: "none" };
  }
  if (profile.message_form !== "usual") conversation = respellRequired(conversation, profile.message_form);
  let { steps } = conversation;
  if (profile.one_call_per_message) steps = steps.flatMap(splitCalls);
  if (profile.alternate_roles) steps = alternate(steps.flatMap(moveResultImages));
  return { ...conversation, steps };
}

function withoutDefaults(conversation: Conversation): Conversation {
  const { toolChoice, parallelCalls } = conversation;
  return {
    ...conversation,
    toolChoice: toolChoice === "auto" ? undefined : toolChoice,
    parallelCalls: parallelCalls === false ? false : undefined,
  };
}

/** Some hosts want a `required` list in every tool's schema, and others refuse an empty one. */
function respellRequired(conversation: Conversation, form: "spec" | "simple"): Conversation {
  const respell = (schema: JsonObject): JsonObject => {
    if (asArray(schema.required).length > 0) return schema;
    return form === "spec" ? { ...schema, required: [] } : without(schema, "required");
  };
  return { ...conversation, tools: conversation.tools.map((tool) => ({ ...tool, schema: respell(tool.schema) })) };
}

/** The oldest go several at a time, because each change to an early step costs the cache. */
function keepNewestImages(conversation: Conversation, most: number, note: TakeNote): Conversation {
  const batch = Math.ceil(most / 4);
  let excess = Math.ceil((imagesIn(conversation).length - most) / batch) * batch;
  if (excess <= 0) return conversation;
  note({ kind: "dropped", topic: "image", message: `Left out the oldest images, to send ${most} at most.` });
  const placeholder: Content = { type: "text", text: "[Left out an older image: this model takes only a few.]" };
  return mapImages(conversation, (image) => (excess-- > 0 ? placeholder : image));
}

/** The whole of a long description moves to the system prompt. */
function shortenDescriptions(conversation: Conversation, longest: number): Conversation {
  const long = conversation.tools.filter(({ description }) => description.length > longest);
  const moved = long.map(({ name, description }) => `# The tool ${name}\n\n${description}`);
  const tools = conversation.tools.map((tool) => {
    if (tool.description.length <= longest) return { ...tool, description: tool.description || tool.name };
    return { ...tool, description: `See "The tool ${tool.name}" in your instructions.` };
  });
  return { ...conversation, tools, system: [conversation.system, ...moved].filter(Boolean).join("\n\n") };
}

function moveSystemPrompt(conversation: Conversation): Conversation {
  const { system, steps } = conversation;
  const [first, ...rest] = steps;
  if (!system || !first || first.role === "assistant") return conversation;
  const content = [...textContent(`${system}\n`), ...first.content];
  return { ...conversation, system: "", steps: [{ role: "user", content }, ...rest] };
}

/** Text and reasoning stay with the first call. */
function splitCalls(step: Step): Step[] {
  if (step.role !== "assistant") return [step];
  const later = callsOf(step).slice(1);
  const first: AssistantStep = { ...step, parts: step.parts.filter((part) => !later.some((call) => call === part)) };
  return [first, ...later.map((call): Step => ({ role: "assistant", parts: [call] }))];
}

function moveResultImages(step: Step): Step[] {
  const images = step.role === "assistant" ? movedImages(callsOf(step)) : [];
  if (step.role !== "assistant" || images.length === 0) return [step];
  const parts = step.parts.map((part) =>
    part.type === "call" && imagesOf(part.result).length > 0
      ? { ...part, result: textContent(resultText(part)) }
      : part,
  );
  return [
    { ...step, parts },
    { role: "user", content: images },
  ];
}

/** Leaving calls and their results aside, the user and the assistant take turns, as many chat templates demand. */
function alternate(steps: readonly Step[]): Step[] {
  const result: Step[] = [];
  for (const step of steps) {
    const last = result.at(-1);
    const lastHasCalls = last?.role === "assistant" && callsOf(last).length > 0;
    if (step.role === "assistant") {
      if (last?.role !== "assistant" || lastHasCalls) result.push(step);
      else result[result.length - 1] = { ...step, parts: [...last.parts, ...step.parts] };
    } else if (last?.role === "user") {
      result[result.length - 1] = { role: "user", content: [...last.content, ...step.content] };
    } else {
      if (lastHasCalls) result.push({ role: "assistant", parts: [{ type: "text", text: "Noted.", phase: undefined }] });
      result.push({ role: "user", content: step.content });
    }
  }
  return result;
}
