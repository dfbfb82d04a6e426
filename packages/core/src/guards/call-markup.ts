import { parseExact, stringifyExact } from "../json/exact";
import { asString, type JsonObject } from "../json/values";
import { parseArguments } from "./parse-arguments";

export interface WrittenCall {
  name: string;
  /** JSON text, or values whose types the markup does not give. */
  arguments: string;
}

interface Markup {
  /** What may stand around and between calls. */
  wrapper?: RegExp;
  call: RegExp;
  read(match: RegExpExecArray): WrittenCall | undefined;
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
];

const DSML = "[｜|]{1,2}DSML[｜|]{1,2} ?";
const sticky = (source: string): RegExp => new RegExp(`\\s*(?:${source})`, "ys");

/** The body must be nothing but parameters. Values stay strings: the tool's schema gives them their types later. */
function withParameters(
  name: string | undefined,
  body: string | undefined,
  parameter: RegExp,
  entryOf: (match: RegExpExecArray) => [string | undefined, unknown],
): WrittenCall | undefined {
  const entries: [string | undefined, unknown][] = [];
  const text = (body ?? "").trimEnd();
  for (parameter.lastIndex = 0; parameter.lastIndex < text.length; ) {
    const match = parameter.exec(text);
    if (!match) return undefined;
    entries.push(entryOf(match));
  }
  return { name: name ?? "", arguments: stringifyExact(Object.fromEntries(entries)) };
}

const DSML_PARAMETER = sticky(`<${DSML}parameter name="([^"]+)"(?: string="(\\w+)")?>(.*?)</${DSML}parameter>`);
const QWEN_PARAMETER = sticky("<parameter=([^>\\s]+)>\\n?(.*?)\\n?</parameter>");
const GLM_PARAMETER = sticky("<arg_key>([^<]+)</arg_key>\\s*<arg_value>(.*?)</arg_value>");
const asJsonCall = ([, name = "", text = ""]: RegExpExecArray): WrittenCall => ({ name, arguments: text.trim() });

const MARKUPS: readonly Markup[] = [
  {
    // DeepSeek V3.2 and later
    wrapper: sticky(`</?${DSML}\\w*calls>`),
    call: sticky(`<${DSML}invoke name="([^"]+)">(.*?)</${DSML}invoke>`),
    read: ([, name = "", body = ""]) =>
      body.trimStart().startsWith("{")
        ? { name, arguments: body.trim() }
        : withParameters(name, body, DSML_PARAMETER, ([, key, isString, value = ""]) => [
            key,
            isString === "false" && parseExact(value) !== undefined ? parseExact(value) : value,
          ]),
  },
  {
    // Earlier DeepSeek
    wrapper: sticky("<｜tool▁calls▁(?:begin|end)｜>"),
    call: sticky(
      "<｜tool▁call▁begin｜>(?:function<｜tool▁sep｜>)?([\\w.-]+)(?:<｜tool▁sep｜>|\\n)(.*?)<｜tool▁call▁end｜>",
    ),
    read: asJsonCall,
  },
  {
    // Kimi
    wrapper: sticky("<\\|tool_calls_section_(?:begin|end)\\|>"),
    call: sticky(
      "<\\|tool_call_begin\\|>\\s*([\\w.:-]+)\\s*<\\|tool_call_argument_begin\\|>(.*?)<\\|tool_call_end\\|>",
    ),
    read: asJsonCall,
  },
  {
    // Qwen Coder
    wrapper: sticky("</?tool_call>"),
    call: sticky("<function=([\\w.-]+)>(.*?)</function>"),
    read: ([, name, body]) => withParameters(name, body, QWEN_PARAMETER, ([, key, value]) => [key, value]),
  },
  {
    // Qwen and other Hermes-style models
    call: sticky("<tool_call>\\s*(\\{.*?\\})\\s*</tool_call>"),
    read([, text = ""]) {
      const call: JsonObject = parseArguments(text, []) ?? {};
      const given = call.arguments ?? call.parameters ?? {};
      return { name: asString(call.name), arguments: typeof given === "string" ? given : stringifyExact(given) };
    },
  },
  {
    // GLM
    call: sticky("<tool_call>\\s*([\\w.-]+)(.*?)</tool_call>"),
    read: ([, name, body]) => withParameters(name, body, GLM_PARAMETER, ([, key, value]) => [key, value]),
  },
];

/** The calls in `text`, if it is whole calls in one model family's markup and nothing else. */
export function readWrittenCalls(text: string): WrittenCall[] {
  const source = text.trimEnd();
  return MARKUPS.map((markup) => readAll(source, markup)).find((calls) => calls.length > 0) ?? [];
}

function readAll(text: string, { wrapper, call, read }: Markup): WrittenCall[] {
  const calls: WrittenCall[] = [];
  const matchAt = (pattern: RegExp | undefined, at: number): RegExpExecArray | null =>
    pattern ? Object.assign(pattern, { lastIndex: at }).exec(text) : null;
  for (let at = 0; at < text.length; ) {
    const skipped = matchAt(wrapper, at);
    const match = skipped ?? matchAt(call, at);
    if (!match) return [];
    at += match[0].length;
    if (skipped) continue;
    const written = read(match);
    if (!written?.name) return [];
    calls.push(written);
  }
  return calls;
}
