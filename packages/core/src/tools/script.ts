// In code mode, Codex declares `exec`, which runs a script that calls its other tools.
import { stringifyExact } from "../json/exact";
import { parseJson } from "../json/parse";
import { asString } from "../json/values";
import type { Collected, Declaration } from "./collect";

export function isScriptTool(tool: Declaration): boolean {
  return tool.kind === "custom" && !tool.namespace && tool.name === "exec";
}

/** The description of `exec` has a section for each tool that a script can call. These are by the tools' names. */
export function nestedSections(script: Declaration | undefined): Map<string, string> {
  const [, ...sections] = asString(script?.source.description).split("### `");
  return new Map(sections.map((section) => [section.slice(0, section.indexOf("`")), section]));
}

/** Whether scripts can call more tools than the description of `exec` has sections for. */
export function defersNestedTools(script: Declaration | undefined): boolean {
  return asString(script?.source.description).includes("deferred nested tools");
}

/** Without `exec` and `wait`, if Codex declares those beside its shell and not in its place. */
export function withoutScriptTools(declared: readonly Declaration[]): readonly Declaration[] {
  const has = (pattern: RegExp): boolean => declared.some(({ namespace, name }) => !namespace && pattern.test(name));
  if (!declared.some(isScriptTool) || !has(/^(?:exec|shell)_command$/)) return declared;
  return declared.filter((tool) => !isScriptTool(tool) && (tool.namespace !== "" || tool.name !== "wait"));
}

/** Beside `exec`, Codex ends each tool's description with how a script calls it. That is no use to a model that writes none. */
export function withoutScriptForms({ declared, found, ...rest }: Collected): Collected {
  const shorten = (tool: Declaration): Declaration => {
    const description = asString(tool.source.description);
    const end = description.lastIndexOf("\n\nexec tool declaration:\n");
    return end < 0 ? tool : { ...tool, source: { ...tool.source, description: description.slice(0, end) } };
  };
  return { declared: declared.map(shorten), found: found.map(shorten), ...rest };
}

/** JavaScript that runs one tool and prints its result. `argument` is JavaScript too. */
export function printedCall(name: string, argument: string): string {
  return `text(await tools.${name}(${argument}))`;
}

/** A script of one such call, whose argument goes in as data. */
export function scriptCalling(name: string, argument: unknown): string {
  const json = stringifyExact(argument);
  // In an object literal this key would set the prototype.
  return `${printedCall(name, json.includes('"__proto__":') ? `JSON.parse(${JSON.stringify(json)})` : json)};`;
}

/** The argument, if it is a string and the script is exactly what `scriptCalling` writes for it. */
export function stringPassedTo(name: string, script: string): string | undefined {
  const [opening = "", closing = ""] = scriptCalling(name, "").split('""');
  const argument = script.startsWith(opening) ? parseJson(script.slice(opening.length, -closing.length)) : undefined;
  return typeof argument === "string" && scriptCalling(name, argument) === script ? argument : undefined;
}
