import { asArray, asObject, type JsonObject } from "../../json/values";
import type { ModelCall } from "../../model/events";
import { oneLine } from "../../model/one-line";
import type { Problem } from "../../tools/problem";
import { printedCall } from "../../tools/script";
import type { Tool } from "../../tools/table";
import { adviseOn } from "./advise";
import type { Conventions } from "./conventions";
import { cleanName } from "./resolve-name";
import { dialectOf, SHELL_TOOLS, shellTitle } from "./shell";

/** `error` is for the model. It says that nothing ran, and what to do. */
export interface Rejection {
  type: "reject";
  error: string;
  /** The name, if it may be that of a tool which is not loaded. The error holds only once a search has not found it. */
  unloaded?: string;
}

const MOST_NAMES = 60;

export const reject = {
  cut: (): Rejection =>
    notRun(
      "your reply was cut off before its tool calls were complete. Make the call again, and split large content over several smaller calls.",
    ),

  notJson: (): Rejection =>
    notRun("the arguments are not a whole, valid JSON object with each key given once. Make the call again."),

  brokenMarkup: (): Rejection =>
    notRun(
      "the call was written as text, and a tag or key in it is missing, repeated or out of place. Make it again as a real tool call, with each parameter given once and closed.",
    ),

  arguments(tool: Tool): Rejection {
    const keys = tool.kind === "custom" ? ["input"] : asArray(asObject(tool.source.parameters).required);
    const listed = keys.map((key) => `"${key}"`).join(" and ");
    return notRun(`${tool.upstreamName} needs ${listed} as a string, and only the arguments that it declares.`);
  },

  /** For a call to the shell, to `exec` or to `apply_patch`. */
  problem({ reason }: Problem, isAboutPatch: boolean, conventions: Conventions): Rejection {
    const advice = isAboutPatch ? patchAdvice(conventions) : commandAdvice(conventions);
    return notRun([reason, ...advice].join(" "));
  },

  lostBackslash(sequence: string, conventions: Conventions): Rejection {
    const reason = `JavaScript would take the backslash out of ${oneLine(sequence, 2)} in this script's text.`;
    const advice = conventions.patch
      ? "Call the apply_patch tool itself, not through exec: it keeps every character."
      : "Write each backslash that belongs in the file twice.";
    return notRun(`${reason} ${advice}`);
  },

  ambiguous(name: string, owners: readonly Tool[], conventions: Conventions): Rejection {
    const names = owners.map((tool) => tool.upstreamName).join(" or ");
    const reason = `"${name}" could mean ${names}, or this machine's shell. Call a tool by its full name.`;
    return notRun([reason, ...commandAdvice(conventions)].join(" "));
  },

  unknown(call: Pick<ModelCall, "name" | "namespace">, given: JsonObject, conventions: Conventions): Rejection {
    const { table } = conventions;
    const name = oneLine([call.namespace, call.name].filter(Boolean).join("__"), 200);
    if (conventions.nests(name)) return notRun(`call ${name} from a script in exec, as await tools.${name}(…).`);
    const names = table.callable.map((tool) => tool.upstreamName);
    const namesakes = table.callable.filter((tool) => tool.name === call.name).map((tool) => tool.upstreamName);
    const mayBeOfAServer = namesakes.length > 0 || /^mcp[_.:/-]/i.test(name);
    const suggestion = !mayBeOfAServer && adviseOn(name.replace(/^.*(?:[.:/]|__)/, ""), given, conventions);
    const wanted = cleanName(name);
    const isOurName = /__|(?:^|\.)spawn_agent$/.test(wanted);
    const isAmbiguous = !call.namespace && namesakes.length > 0;
    const unloaded = (suggestion && !isOurName) || isAmbiguous ? {} : { unloaded: wanted };
    if (suggestion) return { ...notRun(`there is no tool named "${name}". ${suggestion}`), ...unloaded };
    const listed = [...new Set([...namesakes, ...names])].slice(0, MOST_NAMES).join(", ");
    const more = names.length > MOST_NAMES ? `, and ${names.length - MOST_NAMES} more` : "";
    const advice = searchAdvice(conventions);
    return { ...notRun(`there is no tool named "${name}". Your tools are: ${listed}${more}.${advice}`), ...unloaded };
  },
};

export function notRun(text: string): Rejection {
  return { type: "reject", error: `Not run: ${text}` };
}

function searchAdvice({ table: { search }, defersTools }: Conventions): string {
  if (search) return ` Other tools must first be found with ${search.upstreamName}.`;
  return defersTools ? " A script in exec can call more, which it finds in ALL_TOOLS." : "";
}

function commandAdvice(conventions: Conventions): string[] {
  const advice: string[] = [];
  const direct = conventions.shell && conventions.shellTarget(conventions.shell);
  if (direct) {
    const key = SHELL_TOOLS[direct.name].commandKey;
    advice.push(
      `Call ${direct.name} with one shell command line as a string in "${key}", and any folder in "workdir".`,
    );
  }
  if (conventions.script) advice.push('exec takes JavaScript in "input", and no other argument.');
  const nested = conventions.shellTarget(undefined);
  if (nested && !direct) {
    const key = SHELL_TOOLS[nested.name].commandKey;
    advice.push(`Run a command there with ${printedCall(nested.name, `{ ${key}: "…", workdir: "…" }`)}.`);
  }
  const { userShell } = conventions;
  if ((direct || nested) && dialectOf(userShell) !== "posix") advice.push(`Write it for ${shellTitle(userShell)}.`);
  return advice;
}

function patchAdvice(conventions: Conventions): string[] {
  const form = "one patch, from *** Begin Patch to *** End Patch, and nothing else";
  const rest = "Write any folder into the patch's paths, and run commands in a call of their own.";
  if (conventions.patch) return [`Call apply_patch with "input" holding ${form}.`, rest];
  if (conventions.nests("apply_patch")) return [`In exec, give tools.apply_patch a string holding ${form}.`, rest];
  return commandAdvice(conventions);
}
