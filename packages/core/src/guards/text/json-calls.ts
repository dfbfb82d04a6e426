// An answer in JSON can have all the words of a call. Only its shape tells them apart.
import { asArray, asObject, asString, isObject, type JsonObject } from "../../json/values";
import { readObject } from "../calls/parse-arguments";
import { hasParameter, requiredParameters, type ToolSign } from "./tool-signs";

const NAME_KEY =
  /^(?:name|recipient(?:_name)?|(?:tool|function|func|action|command|call|method)(?:_?(?:name|call))?)$/i;
const ARGUMENTS_KEY = /^(?:(?:tool|function|action)_?)?(?:arguments|parameters|params|args|input)$/i;
const OBJECT_START = /\{\s*["']/g;
const BRACE_OR_QUOTE = /\\.|[{}"']/gs;

/** Where each outermost object starts and ends, up to the first that is never closed. */
export function* objectsIn(text: string): Generator<{ start: number; end: number }> {
  for (let end: number | undefined = 0; ; ) {
    OBJECT_START.lastIndex = end;
    const start = OBJECT_START.exec(text)?.index;
    if (start === undefined) return;
    end = endOfObject(text, start);
    if (end === undefined) return;
    yield { start, end };
  }
}

function endOfObject(text: string, start: number): number | undefined {
  let depth = 0;
  let quote = "";
  BRACE_OR_QUOTE.lastIndex = start;
  for (let match = BRACE_OR_QUOTE.exec(text); match; match = BRACE_OR_QUOTE.exec(text)) {
    const [mark] = match;
    if (quote) quote = mark === quote ? "" : quote;
    else if (mark === '"' || mark === "'") quote = mark;
    else if (mark === "{") depth++;
    else if (mark === "}" && --depth === 0) return match.index + 1;
  }
  return undefined;
}

/** Whether the value is a call to one of the tools, or wraps one. */
export function holdsCall(value: unknown, tools: readonly ToolSign[]): boolean {
  if (Array.isArray(value)) return value.some((each) => holdsCall(each, tools));
  if (!isObject(value)) return false;
  return tools.some((tool) => isCallTo(tool, value)) || holdsCall(Object.values(value), tools);
}

/** Whether the value is itself a call, or a host's list of them, and so no document that only holds one. */
export function isWholeCall(value: JsonObject, tools: readonly ToolSign[]): boolean {
  return tools.some((tool) => isCallTo(tool, value)) || holdsCall(value.tool_calls, tools);
}

/** Whether the value has all that the tool requires, and nothing that it does not take. */
export function areArgumentsOf(tool: ToolSign, value: unknown): boolean {
  const keys = Object.keys(asObject(value));
  const hasRequired = requiredParameters(tool).every((key) => keys.includes(key));
  return keys.length > 0 && hasRequired && keys.every((key) => hasParameter(tool, key));
}

function isCallTo(tool: ToolSign, object: JsonObject): boolean {
  const entries = Object.entries(object).filter(([key]) => key !== "id" && key !== "type");
  if (entries.length === 1 && areArgumentsOf(tool, object[tool.name])) return true;
  const naming = entries.find(([, value]) => typeof value === "string" && isNameOf(tool, value));
  if (!naming) return false;
  const others = entries.filter((entry) => entry !== naming);
  const given = others.find(([key]) => ARGUMENTS_KEY.test(key));
  if (!NAME_KEY.test(naming[0])) return areArgumentsOf(tool, readObject(given?.[1]));
  if (given) return !declaresParameters(tool, given[1]);
  return areArgumentsOf(tool, Object.fromEntries(others)) || others.some(([, value]) => areArgumentsOf(tool, value));
}

/** A declaration has the same keys as a call, with a schema or a list of names where the arguments would be. */
function declaresParameters(tool: ToolSign, value: unknown): boolean {
  return isObject(asObject(value).properties) || asArray(value).some((each) => hasParameter(tool, asString(each)));
}

function isNameOf({ name }: ToolSign, text: string): boolean {
  return text === name || text.endsWith(`.${name}`);
}
