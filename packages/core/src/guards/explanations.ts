import { asArray, asObject } from "../json/values";
import { isPatchTool } from "../tools/lower";
import type { Tool, ToolTable } from "../tools/table";
import type { ModelCall } from "../turn/events";
import { oneLine } from "../turn/failure";
import type { Conventions } from "./conventions";

const MOST_NAMES = 60;

/** What the model reads after a rejected call. Each says that nothing ran, and what to do. */
export const explain = {
  cut: (): string =>
    "Not run: your reply was cut off before its tool calls were complete. Make the call again, and split large content over several smaller calls.",

  notJson: (): string => "Not run: the arguments are not a whole, valid JSON object. Make the call again.",

  arguments(tool: Tool): string {
    const keys = tool.kind === "custom" ? ["input"] : asArray(asObject(tool.source.parameters).required);
    const patch = isPatchTool(tool) ? ", holding one patch from *** Begin Patch to *** End Patch" : "";
    return `Not run: ${tool.upstreamName} needs ${keys.map((key) => `"${key}"`).join(" and ")} as a string${patch}, and only the arguments that it declares.`;
  },

  script({ shell, script }: Conventions): string {
    if (script) return 'Not run: this is JavaScript. Pass it to exec as "input", with no other argument.';
    const instead = shell ? ` Call ${shell.name} with a shell command, once for each command.` : "";
    return `Not run: JavaScript cannot run here.${instead}`;
  },

  unknown(call: Pick<ModelCall, "name" | "namespace">, table: ToolTable, conventions: Conventions): string {
    const name = oneLine([call.namespace, call.name].filter(Boolean).join("__"), 200);
    if (conventions.nests(name)) return `Not run: call ${name} from a script in exec, as await tools.${name}(…).`;
    const names = table.callable.map((tool) => tool.upstreamName);
    const namesakes = table.callable.filter((tool) => tool.name === call.name).map((tool) => tool.upstreamName);
    const listed = [...new Set([...namesakes, ...names])].slice(0, MOST_NAMES).join(", ");
    const more = names.length > MOST_NAMES ? `, and ${names.length - MOST_NAMES} more` : "";
    const search = table.callable.find((tool) => tool.kind === "search");
    const advice = search ? ` Other tools must first be found with ${search.upstreamName}.` : "";
    return `Not run: there is no tool named "${name}". Your tools are: ${listed}${more}.${advice}`;
  },
};
