import { type Expression, type Program, parse, type SpreadElement } from "acorn";

const OPENERS = [
  /\/\/[ @]|\/\*[* ]/,
  /(?:const|var)\s+[\w$[{][^\n]{0,200}=/,
  /let\s+[\w$]+(?:\s+=|:\s|=\s*(?:await\s|[`[{]))/,
  /await\s+[\w$(]/,
  /(?:image|notify|store|require|(?:console|Promise)\.\w+)\((?!\)\s*\{)/,
  /for\s*(?:await\s*)?\(\s*(?:const|let|var)\b/,
  /\(?async\s*(?:\(|function)|function\s+\w+\s*\(\w/,
  /import\s[^\n]{1,200}\sfrom\s+["']/,
];
const OPENS_LIKE_A_SCRIPT = new RegExp(`^\\s*(?:${OPENERS.map((opener) => opener.source).join("|")})`);
/** Unquoted, these are syntax errors in a shell. */
const USES_CODE_MODE = /(?<![\w.$-])(?:tools(?:\.\w+|\[\s*\])\s*\(|text\((?!\)\s*\{))/;
const HERE_DOCUMENT = /<<-?[ \t]*\\?(["']?)([A-Za-z_]\w{0,40})\1/;

/** Whether text that was offered as a command is plainly JavaScript, even if it is broken. */
export function isPlainlyScript(text: string): boolean {
  return OPENS_LIKE_A_SCRIPT.test(text) || USES_CODE_MODE.test(unquoted(text));
}

/** For text that may be either. `ls -la` parses as JavaScript too, so what counts is that it calls or declares. */
export function isLikelyScript(text: string): boolean {
  if (isPlainlyScript(text)) return true;
  const bare = unquoted(text);
  if (HERE_DOCUMENT.test(text) || bare.includes("$(")) return false;
  if (/(?:^|[\s;=({])[A-Za-z_][\w.]{0,80}\((?!\)\s*\{)/.test(bare)) return true;
  return /[\w\])]\(|=>|\b(?:const|let|var|await|new|throw)\b/.test(bare) && parseScript(text) !== undefined;
}

/** What a shell would read as its own syntax: no quoted text, and nothing from the first here-document on. */
function unquoted(text: string): string {
  const start = text.search(HERE_DOCUMENT);
  return (start < 0 ? text : text.slice(0, start)).replace(
    /\\.|'[^']*'?|"[^"\\]*(?:\\.[^"\\]*)*"?|(?<=^|\s)#[^\n]*/gs,
    "",
  );
}

/** The call in a script that is nothing but one tool call with literal arguments. Nothing is evaluated. */
export function readSoleCall(source: string): { name: string; argument: unknown } | undefined {
  const [statement, ...rest] = parseScript(source)?.body.filter((each) => each.type !== "EmptyStatement") ?? [];
  if (statement?.type !== "ExpressionStatement" || rest.length > 0) return undefined;
  let node: Expression | SpreadElement | undefined = statement.expression;
  if (node.type === "CallExpression" && node.callee.type === "Identifier" && node.callee.name === "text") {
    node = node.arguments.length === 1 ? node.arguments[0] : undefined;
  }
  if (node?.type === "AwaitExpression") node = node.argument;
  if (node?.type !== "CallExpression" || node.callee.type !== "MemberExpression") return undefined;
  const { object, property, computed } = node.callee;
  if (object.type !== "Identifier" || object.name !== "tools" || node.arguments.length > 1) return undefined;
  if (computed || property.type !== "Identifier") return undefined;
  const argument = node.arguments[0] ? literalOf(node.arguments[0]) : {};
  return argument === undefined ? undefined : { name: property.name, argument };
}

/** The value of a JavaScript literal, which forgives single quotes, bare keys and trailing commas. */
export function parseLiteral(text: string): unknown {
  const [statement, ...rest] = parseScript(`(${text}\n)`)?.body ?? [];
  return statement?.type === "ExpressionStatement" && rest.length === 0 ? literalOf(statement.expression) : undefined;
}

/** A script that runs one tool and prints its result. The argument goes in as data. */
export function scriptCalling(name: string, argumentJson: string): string {
  // In an object literal this key would set the prototype.
  const data = argumentJson.includes('"__proto__"') ? `JSON.parse(${JSON.stringify(argumentJson)})` : argumentJson;
  return `text(await tools.${name}(${data}));`;
}

// A syntax tree takes far more memory than its source, and no hand-written call has this many tokens.
const MOST_TOKENS = 20_000;

function parseScript(source: string): Program | undefined {
  let tokens = 0;
  const onToken = (): void => {
    if (++tokens > MOST_TOKENS) throw new RangeError("Too many tokens.");
  };
  try {
    return parse(source, { ecmaVersion: "latest", sourceType: "module", allowReturnOutsideFunction: true, onToken });
  } catch {
    return undefined;
  }
}

function literalOf(node: Expression | SpreadElement | null): unknown {
  switch (node?.type) {
    case "Literal": {
      const isInexact = typeof node.value === "number" && Math.abs(node.value) > Number.MAX_SAFE_INTEGER;
      return node.regex || node.bigint || isInexact ? undefined : node.value;
    }
    case "TemplateLiteral":
      return node.expressions.length === 0 ? node.quasis[0]?.value.cooked : undefined;
    case "UnaryExpression": {
      const value = literalOf(node.argument);
      return node.operator === "-" && typeof value === "number" ? -value : undefined;
    }
    case "ArrayExpression": {
      const values = node.elements.map(literalOf);
      return values.includes(undefined) ? undefined : values;
    }
    case "ObjectExpression": {
      const entries = node.properties.map((each): [unknown, unknown] => {
        if (each.type !== "Property" || each.computed) return [undefined, undefined];
        return [each.key.type === "Identifier" ? each.key.name : literalOf(each.key), literalOf(each.value)];
      });
      return entries.some((entry) => entry.includes(undefined)) ? undefined : Object.fromEntries(entries);
    }
    default:
      return undefined;
  }
}
