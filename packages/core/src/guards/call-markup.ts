import { parseExact, stringifyExact } from "../json/exact";
import { asString, type JsonObject, without } from "../json/values";
import { LIMITS } from "../turn/limits";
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
      const [key = "", ...others] = Object.keys(without(call, "name", "id", "type"));
      if (others.length > 0 || !/^(?:arguments|parameters|args|input|)$/.test(key)) return undefined;
      const given = call[key] ?? {};
      return { name: asString(call.name), arguments: typeof given === "string" ? given : stringifyExact(given) };
    },
  },
  {
    // GLM
    call: sticky("<tool_call>\\s*([\\w.-]{1,200})(?![\\w.-])(.*?)</tool_call>"),
    read: ([, name, body]) => withParameters(name, body, GLM_PARAMETER, ([, key, value]) => [key, value]),
  },
];

export interface WrittenCalls {
  calls: WrittenCall[];
  /** Prose between and after them. */
  rest: string;
}

const END_TOKENS = /(?:\s*(?:<\|(?:im_end|endoftext|observation)\|>|<｜end▁of▁sentence｜>)){1,3}$/;

/** The calls at the start of `text`, if they are whole and in one model family's markup. */
export function readWrittenCalls(text: string): WrittenCalls | undefined {
  const trimmed = text.trimEnd();
  const source = trimmed.slice(0, -100) + trimmed.slice(-100).replace(END_TOKENS, "");
  return MARKUPS.map((markup) => readAll(source, markup)).find((written) => written?.calls.length);
}

function readAll(text: string, { wrapper, call, read }: Markup): WrittenCalls | undefined {
  const written: WrittenCalls = { calls: [], rest: "" };
  const matchAt = (pattern: RegExp | undefined, at: number): RegExpExecArray | null =>
    pattern ? Object.assign(pattern, { lastIndex: at }).exec(text) : null;
  // Prose after a plain tag suggests an example. Nobody writes a model's special tokens as one without quoting them.
  const prose = /^<[｜|]/.test(text) ? /(?:(?!<\/?[｜|])[\s\S]){1,10000}/y : undefined;
  for (let at = 0; at < text.length; ) {
    const found = matchAt(call, at);
    const skipped = found ?? matchAt(wrapper, at);
    const match = skipped ?? matchAt(prose, at);
    const each = found && read(found);
    if (!match || (found && !each?.name) || written.calls.length > LIMITS.callsPerReply) return undefined;
    if (each) written.calls.push(each);
    if (!skipped) written.rest += match[0];
    at += match[0].length;
  }
  return written;
}

/** Whether text is, or runs into, unquoted call markup, whole or not. */
export function endsInCallMarkup(text: string): boolean {
  const bare = text.replace(/`[^`]*`/g, "").trim();
  return OPENINGS.some((opening) => bare.startsWith(opening) || (bare.includes(opening) && /[>}]$/.test(bare)));
}
