// For a model whose chat template has no place for tools or calls. Each reply is then one call in JSON. The host is asked
// to enforce that form, because a small model that may write prose mostly tells of the work and does not do it.
import { asObject, type JsonObject } from "../json/values";
import {
  type AssistantStep,
  type CallPart,
  type Conversation,
  callsOf,
  type FunctionTool,
  imagesOf,
  type OutputFormat,
  type Step,
  textContent,
  textOf,
} from "../model/conversation";
import type { Profile } from "../model/profile";

/** Takes the place of a reply with no call. */
export const ANSWER_TOOL: FunctionTool = {
  name: "answer_user",
  description:
    "Ends your turn with a message to the user. It changes no file, so first do the work with the other tools.",
  schema: { type: "object", properties: { text: { type: "string" } }, required: ["text"], additionalProperties: false },
};

const HOW_TO_CALL = `Each reply is one call, and you then get its result:
{"name": "NAME", "arguments": {"KEY": "VALUE"}}
Give paths as the user does. Read a file before you change it. Delete, move and search files with shell commands.`;

/** The conversation as plain messages: the tools in the system prompt, and each call and result as text. */
export function withToolsInPrompt(conversation: Conversation, { structured_output }: Profile): Conversation {
  const { system, tools, toolChoice = "auto", format, withheldTools = [] } = conversation;
  const isJson = tools.length > 0 && toolChoice !== "none";
  const hasAnswerTool = isJson && !format;
  const steps = conversation.steps.flatMap((step) => (step.role === "assistant" ? spell(step, hasAnswerTool) : step));
  if (!isJson) return { ...conversation, steps, tools: [] };
  const mayAnswer = toolChoice === "auto";
  const listed = tools
    .filter(({ name }) => typeof toolChoice === "string" || name === toolChoice.name)
    .concat(mayAnswer && hasAnswerTool ? ANSWER_TOOL : []);
  const answer = mayAnswer && format ? schemaOf(format) : undefined;
  const list = `# Your tools\n\n<tools>\n${listed.map(describeTool).join("\n")}\n</tools>\n\n${HOW_TO_CALL}`;
  const allowed = listed.filter(({ name }) => !mayAnswer || !withheldTools.includes(name));
  const formats = { schema: replyFormat(allowed, answer), object: { type: "object" }, prompt: undefined } as const;
  const instructions = [system, list].filter(Boolean).join("\n\n");
  return { ...conversation, system: instructions, steps, tools: [], format: formats[structured_output] };
}

function schemaOf(format: OutputFormat): JsonObject {
  return format.type === "schema" ? format.schema : { type: "object" };
}

function describeTool({ name, description, schema }: FunctionTool): string {
  const { properties: parameters, required, $defs, definitions } = schema;
  return JSON.stringify({ name, description, parameters: asObject(parameters), required, $defs, definitions });
}

function replyFormat(tools: readonly FunctionTool[], answer: JsonObject | undefined): OutputFormat {
  const calls = tools.map(({ name, schema }) => ({
    type: "object",
    properties: {
      name: { const: name },
      // A reference starts from the root, which is no longer the tool's.
      arguments: JSON.stringify(schema).includes('"$ref"') ? { type: "object" } : schema,
    },
    required: ["name", "arguments"],
    additionalProperties: false,
  }));
  const { $defs, definitions, ...own } = answer ?? {};
  const schema = { $defs, definitions, anyOf: answer ? [...calls, own] : calls };
  return { type: "schema", name: "reply", schema, strict: false };
}

/** A model imitates its earlier replies, so they get the form that it must use, which has no words beside a call. */
function spell(step: AssistantStep, hasAnswerTool: boolean): Step[] {
  const reasoning = step.parts.filter((part) => part.type === "reasoning");
  const reply = (name: string, json: string, isFirst: boolean): Step => {
    const text = `{"name": ${JSON.stringify(name)}, "arguments": ${json}}`;
    return { role: "assistant", parts: [...(isFirst ? reasoning : []), { type: "text", text, phase: undefined }] };
  };
  const calls = callsOf(step);
  if (calls.length > 0)
    return calls.flatMap((call, at) => [reply(call.name, call.arguments, at === 0), resultOf(call)]);
  const text = step.parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n\n");
  return [hasAnswerTool ? reply(ANSWER_TOOL.name, JSON.stringify({ text }), true) : step];
}

/** A result now shares the user's role, so it must not be able to end its own tag. */
function resultOf({ result }: CallPart): Step {
  const text = textOf(result).replace(/<(?=\s*\/\s*tool_response)/gi, "&lt;");
  return { role: "user", content: [...textContent(`<tool_response>\n${text}\n</tool_response>`), ...imagesOf(result)] };
}
