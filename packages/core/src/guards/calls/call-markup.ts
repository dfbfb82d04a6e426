import { stringifyExact } from "../../json/exact";
import { LIMITS } from "../../json/limits";
import { asArray, asString, without } from "../../json/values";
import { isSame } from "./call-keys";
import { parseArguments, parseWhole } from "./parse-arguments";

interface ReadCall {
  name: string;
  /** JSON text. Absent if the markup inside the call has missing or extra pieces. */
  arguments: string | undefined;
  /** Its own JSON, if the markup is a list. A reply may quote only a part of a list. */
  entry?: string;
}

export interface WrittenCall extends ReadCall {
  /** The call as it was written. */
  markup: string;
}

interface Markup {
  /** Tags that may stand around and between calls. */
  wrapper?: RegExp;
  call: RegExp;
  read(match: RegExpExecArray): ReadCall | ReadCall[];
}

/** Text that starts with one of these may be a call that the server failed to parse. */
export const OPENINGS = [
  "<tool_call>",
  "<function=",
  "<｜DSML｜",
  "<｜｜DSML｜｜",
  "<|DSML|",
  "<｜tool▁call",
  "<|tool_call",
  "[TOOL_CALLS]",
];

const DSML = "[｜|]{1,2}DSML[｜|]{1,2} ?";
const DSML_PARAMETER = sticky(
  `<${DSML}parameter name="(?<key>[^"]+)"(?: string="(?<isString>\\w+)")?>(?<value>.*?)</${DSML}parameter>`,
);
const QWEN_PARAMETER = sticky("<parameter=(?<key>[^>\\s]+)>\\n?(?<value>.*?)\\n?</parameter>");
const GLM_PARAMETER = sticky("<arg_key>(?<key>[^<]+)</arg_key>\\s*<arg_value>(?<value>.*?)</arg_value>");

/** Inside a value, one of these shows that a closing tag is missing and that the value has swallowed what follows. */
const STRAY_TAG = /<\/?(?:parameter[=> ]|function[=>]|tool_call>|arg_(?:key|value)>|[｜|]{1,2}(?:DSML|tool[▁_]))/;
/** Text up to the next of Mistral's calls. Inside a JSON string, its opening tag is only text. */
const MISTRAL_ARGUMENTS = String.raw`(?:[^"[]|\[(?!TOOL_CALLS\])|"[^"\\]*(?:\\.[^"\\]*)*")*`;
const END_TOKENS = [
  "<|im_end|>",
  "<|endoftext|>",
  "<|end_of_text|>",
  "<|end|>",
  "<|observation|>",
  "<｜end▁of▁sentence｜>",
];

const MARKUPS: readonly Markup[] = [
  {
    // DeepSeek V3.2 and later
    wrapper: sticky(`</?${DSML}\\w*calls>`),
    call: sticky(`<${DSML}invoke name="([^"]+)">(.*?)</${DSML}invoke>`),
    read: ([, name = "", body = ""]) => ({
      name,
      arguments: body.trimStart().startsWith("{") ? readPlainBody(body) : readParameters(body, DSML_PARAMETER),
    }),
  },
  {
    // Earlier DeepSeek
    wrapper: sticky("<｜tool▁calls▁(?:begin|end)｜>"),
    call: sticky(
      "<｜tool▁call▁begin｜>(?:function<｜tool▁sep｜>)?([\\w.-]+)(?:<｜tool▁sep｜>|\\n)(.*?)<｜tool▁call▁end｜>",
    ),
    read: ([, name = "", body = ""]) => ({ name, arguments: readPlainBody(body) }),
  },
  {
    // Kimi
    wrapper: sticky("<\\|tool_calls_section_(?:begin|end)\\|>"),
    call: sticky(
      "<\\|tool_call_begin\\|>\\s*([\\w.:-]+)\\s*<\\|tool_call_argument_begin\\|>(.*?)<\\|tool_call_end\\|>",
    ),
    read: ([, name = "", body = ""]) => ({ name, arguments: readPlainBody(body) }),
  },
  {
    // Qwen Coder
    wrapper: sticky("</?tool_call>"),
    call: sticky("<function=([\\w.-]+)>(.*?)</function>"),
    read: ([, name = "", body = ""]) => ({ name, arguments: readParameters(body, QWEN_PARAMETER) }),
  },
  {
    // Qwen and other Hermes-style models
    call: sticky("<tool_call>\\s*(\\{.*?\\})\\s*</tool_call>"),
    read: ([, json = ""]) => readJsonCall(json),
  },
  {
    // Granite, Phi, earlier Mistral, and small models that have learnt from them
    call: sticky(
      String.raw`(?:<tool_call>|<\|tool_call\|>|\[TOOL_CALLS\])\s*(\[.*?\])\s*(?:</tool_call>|<\|/tool_call\|>|$)`,
    ),
    read: ([, json = ""]) => readJsonCalls(json),
  },
  {
    // GLM
    call: sticky("<tool_call>\\s*([\\w.-]{1,200})(?![\\w.-])(.*?)</tool_call>"),
    read: ([, name = "", body = ""]) => ({ name, arguments: readParameters(body, GLM_PARAMETER) }),
  },
  {
    // Mistral
    call: sticky(String.raw`\[TOOL_CALLS\]([\w.-]+)(?:\[CALL_ID\]\w*)?\[ARGS\](${MISTRAL_ARGUMENTS})`),
    read: ([, name = "", body = ""]) => ({ name, arguments: parseWhole(body) === undefined ? undefined : body.trim() }),
  },
];

/** The calls in `text`, if it is nothing but calls in one model family's markup. */
export function readWrittenCalls(text: string): WrittenCall[] {
  const source = withoutEndTokens(text);
  for (const markup of MARKUPS) {
    const calls = readCalls(source, markup);
    if (calls.length > 0) return calls;
  }
  return [];
}

export function opensWithCallMarkup(text: string): boolean {
  const start = text.trimStart();
  return OPENINGS.some((opening) => start.startsWith(opening));
}

/** Whether text is, or runs into, unquoted call markup, whole or not. */
export function endsInCallMarkup(text: string): boolean {
  const bare = text.replace(/`[^`]*`/g, "").trim();
  if (opensWithCallMarkup(bare)) return true;
  return /[>}]$/.test(bare) && OPENINGS.some((opening) => bare.includes(opening));
}

function readCalls(text: string, { wrapper, call, read }: Markup): WrittenCall[] {
  const calls: WrittenCall[] = [];
  for (let at = 0; at < text.length; ) {
    const found = matchAt(call, text, at);
    const match = found ?? (wrapper && matchAt(wrapper, text, at));
    if (!match) return [];
    for (const each of found ? [read(found)].flat() : []) calls.push({ ...each, markup: match[0] });
    if (calls.length > LIMITS.callsPerReply + 1) return [];
    at += match[0].length;
  }
  return calls;
}

/** The body must be nothing but parameters. Values stay strings: the tool's schema gives them their types later. */
function readParameters(body: string, parameter: RegExp): string | undefined {
  const text = body.trimEnd();
  const values = new Map<string, unknown>();
  for (let at = 0; at < text.length; ) {
    const match = matchAt(parameter, text, at);
    if (!match) return undefined;
    const { key = "", value: written = "", isString } = match.groups ?? {};
    const parsed = isString === "false" ? parseWhole(written) : undefined;
    const value = parsed === undefined ? written : parsed;
    if (STRAY_TAG.test(written) || (values.has(key) && !isSame(values.get(key), value))) return undefined;
    values.set(key, value);
    at += match[0].length;
  }
  return stringifyExact(Object.fromEntries(values));
}

/** JSON arguments, or a freeform tool's raw input. */
function readPlainBody(body: string): string | undefined {
  return parseArguments(body, []) || !STRAY_TAG.test(body) ? body.trim() : undefined;
}

/** A list that cannot be read is one call with no name, so that none beside it runs. */
function readJsonCalls(list: string): ReadCall[] {
  const calls = asArray(parseArguments(`{"calls":${list}}`, [])?.calls);
  if (calls.length === 0) return [{ name: "", arguments: undefined }];
  return calls.map((call) => stringifyExact(call)).map((entry) => ({ ...readJsonCall(entry), entry }));
}

export function readJsonCall(json: string): ReadCall {
  const call = parseArguments(json, []);
  if (!call) return { name: /^\{\s*"name"\s*:\s*"([^"]+)"/.exec(json)?.[1] ?? "", arguments: undefined };
  const name = asString(call.name);
  const [key = "arguments", ...others] = Object.keys(without(call, "name", "id", "type"));
  if (others.length > 0 || !["arguments", "parameters", "args", "input"].includes(key)) {
    return { name, arguments: undefined };
  }
  const given = call[key] ?? {};
  return { name, arguments: typeof given === "string" ? given : stringifyExact(given) };
}

function withoutEndTokens(text: string): string {
  let rest = text.trimEnd();
  for (;;) {
    const token = END_TOKENS.find((each) => rest.endsWith(each));
    if (!token) return rest;
    rest = rest.slice(0, -token.length).trimEnd();
  }
}

/** A pattern that matches only at a given place, after any white space. */
function sticky(source: string): RegExp {
  return new RegExp(`\\s*(?:${source})`, "ys");
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}
