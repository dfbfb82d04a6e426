// Codex tells a model of the first few models in its picker, whoever serves them, as choices for a sub-agent.
import { asObjects, asString, type JsonObject } from "../json/values";

/** The models that a thread's sub-agents may use. */
export interface AgentModels {
  allows(name: string): boolean;
  /** The best of them, to take the places of those that are struck out. */
  offered(): string[];
}

const LIST = /^([ \t]*Available model overrides.*:)((?:\n- `[^`\n]+`.*)+)/gm;
const NAMES_IN_ERROR = /^(Unknown model `.*` for spawn_agent\. Available models: )(.*)/gm;
/** In code mode both are called from a script, and `exec` describes them. */
const AGENT_TOOL = /spawn_agent|list_agent_models/;

/** The request's body with only `models` in each such list, or nothing if it lists no other. */
export function limitAgentModels(body: JsonObject, models: AgentModels): JsonObject | undefined {
  let isChanged = false;
  const limit = (text: string): string => {
    const limited = limitLists(text, models);
    isChanged ||= limited !== text;
    return limited;
  };
  const inTools = (holder: JsonObject): JsonObject => {
    if (!Array.isArray(holder.tools)) return holder;
    const tools = asObjects(holder.tools).map((tool) => {
      const mayList = (tool.name === "spawn_agent" || tool.name === "exec") && typeof tool.description === "string";
      return inTools(mayList ? { ...tool, description: limit(asString(tool.description)) } : tool);
    });
    return { ...holder, tools };
  };
  // Any other output, such as a file that quotes such a list, stays as it is.
  const agentCalls = new Set<unknown>();
  const input = asObjects(body.input).map((item) => {
    if (AGENT_TOOL.test(asString(item.name === "exec" ? item.input : item.name))) agentCalls.add(item.call_id);
    const { output } = item;
    if (!output || !agentCalls.has(item.call_id)) return inTools(item);
    const parts = asObjects(output).map((part) => (part.text ? { ...part, text: limit(asString(part.text)) } : part));
    return { ...item, output: typeof output === "string" ? limit(output) : parts };
  });
  const limited = { ...inTools(body), ...(Array.isArray(body.input) && { input }) };
  return isChanged ? limited : undefined;
}

function limitLists(text: string, models: AgentModels): string {
  const limit = (names: string[]): string[] => {
    const kept = names.filter((name) => models.allows(name));
    return kept.length === names.length ? names : [...new Set([...kept, ...models.offered()])];
  };
  return text
    .replace(NAMES_IN_ERROR, (_, start: string, names: string) => start + limit(names.split(", ")).join(", "))
    .replace(LIST, (_, heading: string, list: string) => {
      const lines = new Map([...list.matchAll(/^- `([^`]+)`.*/gm)].map(([line, name = ""]) => [name, line]));
      return [heading, ...limit([...lines.keys()]).map((name) => lines.get(name) ?? `- \`${name}\``)].join("\n");
    });
}
