import { Conventions } from "../guards/calls/conventions";
import { SHELL_TOOLS, type ShellToolName } from "../guards/calls/shell";
import { type Content, textOf } from "../model/conversation";
import { patternsFor } from "../tools/name-forms";
import { printedCall } from "../tools/script";
import type { ToolTable } from "../tools/table";

// Matched against the script and the error it got. The first row that fits is used.
const HINTS: readonly [script: RegExp, error: RegExp, hint: string][] = [
  [/apply_patch\(\s*\{/, /./, "tools.apply_patch takes the patch as a string, not an object."],
  [
    /`\s*\*\*\* Begin Patch/,
    /SyntaxError|ReferenceError/,
    "Backticks, backslashes and dollar signs in a patch are read as JavaScript. Call the apply_patch tool itself, outside exec.",
  ],
  [/\bconsole\./, /console/, "There is no console. Print with text(value)."],
  [/\b(require\s*\(|import\b)/, /require|import|module/i, "There are no modules. Use the functions on `tools`."],
  [/\breturn\b/, /return/i, "A top-level return is not allowed. Print with text(value)."],
];

/** The prompt names no shell tool, so a model may guess one, or copy the placeholder of the prompt's example. */
const GUESSED_SHELL_TOOL =
  /\btools\.(?:TOOL_NAME|(?:exec|shell|run|execute)(?:_?(?:command|shell|tool))?|bash|powershell) is not a function/i;

const GUESSED_TOOL = /TypeError: tools\.(\w+) is not a function/;

/** One line that tells a model what it got wrong about code mode, or nothing. */
export function scriptHint(script: string, result: readonly Content[], table: ToolTable): string | undefined {
  const output = textOf(result);
  if (output.startsWith("Script failed")) {
    const error = output.slice(Math.max(0, output.lastIndexOf("Script error:")));
    const hint = HINTS.find(([inScript, inError]) => inError.test(error) && inScript.test(script))?.[2];
    if (hint) return `Hint: ${hint}`;
    const mayBeCommand = /SyntaxError|ReferenceError/.test(error) && !/\btools\b/.test(script);
    const conventions = new Conventions(table, "");
    const shellTool = conventions.shellTarget(undefined)?.name;
    if (shellTool && GUESSED_SHELL_TOOL.test(error)) return commandHint(shellTool);
    const guess = conventions.defersTools && GUESSED_TOOL.exec(error)?.[1];
    if (guess) return nameHint(guess);
    // A request without `exec` may still hold scripts from earlier in its thread.
    return mayBeCommand ? commandHint(shellTool ?? "exec_command") : undefined;
  }
  const isBlank = result.every((part) => part.type === "text") && /^Script completed\n.*\nOutput:\s*$/.test(output);
  return isBlank ? "Hint: The script ran but printed nothing. Pass a result to text(…) to see it." : undefined;
}

function nameHint(guess: string): string {
  const filter = `ALL_TOOLS.filter(({ name }) => /${patternsFor(guess).at(-1)}/i.test(name))`;
  return `Hint: A script needs the tool's full name. Find it with text(${filter}), or filter by other words.`;
}

function commandHint(name: ShellToolName): string {
  const call = printedCall(name, `{ ${SHELL_TOOLS[name].commandKey}: "…" }`);
  return `Hint: exec runs JavaScript. For a shell command write ${call}.`;
}
