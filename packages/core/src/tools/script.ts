// In code mode, Codex declares `exec`, which runs a script that calls its other tools.
import { stringifyExact } from "../json/exact";
import { parseJson } from "../json/parse";
import { asString } from "../json/values";
import type { Declaration } from "./collect";

export function isScriptTool(tool: Declaration): boolean {
  return tool.kind === "custom" && !tool.namespace && tool.name === "exec";
}

/** The description of `exec` has a section for each tool that a script can call. These are by the tools' names. */
export function nestedSections(script: Declaration | undefined): Map<string, string> {
  const [, ...sections] = asString(script?.source.description).split("### `");
  return new Map(sections.map((section) => [section.slice(0, section.indexOf("`")), section]));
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
