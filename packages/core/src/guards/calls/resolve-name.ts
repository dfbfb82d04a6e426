import { asString } from "../../json/values";
import type { ModelCall } from "../../model/events";
import { INVENTED_PREFIX } from "../../tools/name-forms";
import { plainKey } from "../../tools/property-names";
import { isScriptTool } from "../../tools/script";
import type { Tool, ToolTable } from "../../tools/table";
import { namesAShell } from "./other-shells";
import { isShellToolName } from "./shell";

/** Names that some version or mode of Codex gives to its own ways of acting on the machine. */
const CONVENTIONS = new Set([
  "exec",
  "exec_command",
  "shell_command",
  "shell",
  "local_shell",
  "container.exec",
  "apply_patch",
  "write_stdin",
]);
const INVENTED_GROUPS = /^(?:functions?|default(?:_api)?|tools?)$/;
/** Chat templates leak a call counter or channel tokens into the name. Any other ending may be a part of the call. */
const TEMPLATE_SUFFIX = /(?::\d+)?(?:<\|\w+\|> ?(?:commentary|analysis|final|json)? ?){0,4}$/;

/** A callable tool, or the name of a way to act on the machine that this request does not declare. */
export type Target = Tool | string;

export function resolveName(call: Pick<ModelCall, "name" | "namespace">, table: ToolTable): Target | undefined {
  const { name, namespace = "" } = call;
  const exact = table.find(namespace, name);
  if (namespace && exact) return exact;
  const onlyRepeatsName = namespace === name && !table.knowsNamespace(namespace);
  if (namespace && !INVENTED_GROUPS.test(namespace) && !onlyRepeatsName)
    return resolveInNamespace(namespace, name, table);
  const declared = table.named(name) ?? table.find("", name);
  if (declared) return declared;
  const cleaned = cleanName(name);
  const tool = table.named(cleaned) ?? table.find("", cleaned) ?? findOnly(table, (each) => isSpelling(cleaned, each));
  if (tool) return tool;
  if (CONVENTIONS.has(cleaned)) return cleaned;
  const owner = findOnly(table, (each) => each.name === cleaned);
  if (owner || table.knows(cleaned)) return owner;
  if (isOtherAgentsShell(cleaned, table)) return cleaned;
  const dot = cleaned.lastIndexOf(".");
  return dot > 0 ? resolveInNamespace(cleaned.slice(0, dot), cleaned.slice(dot + 1), table) : undefined;
}

export function cleanName(name: string): string {
  return name.trim().replace(TEMPLATE_SUFFIX, "").trim().replace(INVENTED_PREFIX, "");
}

/** A server's tool of that name may run commands on another machine, so then it is not this one's shell. */
function isOtherAgentsShell(name: string, table: ToolTable): boolean {
  const script = table.callable.find(isScriptTool);
  const hasShell = script || table.callable.some((tool) => !tool.namespace && isShellToolName(tool.name));
  if (!hasShell || !namesAShell(name)) return false;
  const isNested = asString(script?.source.description).includes(`__${name}\``);
  return !isNested && !table.callable.some((tool) => tool.namespace && plainKey(tool.name) === plainKey(name));
}

function isConvention(tool: Tool): boolean {
  return !tool.namespace && CONVENTIONS.has(tool.name);
}

/** The one callable tool that passes the test. With two, there is no guessing. */
function findOnly(table: ToolTable, test: (tool: Tool) => boolean): Tool | undefined {
  const matches = [...table.callable, ...table.unlisted].filter(test);
  return matches.length === 1 ? matches[0] : undefined;
}

function resolveInNamespace(namespace: string, name: string, table: ToolTable): Tool | undefined {
  const joined = table.named(name);
  if (joined?.namespace === namespace) return joined;
  const spelled = findOnly(table, (tool) => tool.namespace !== "" && isSpelling(`${namespace}.${name}`, tool));
  if (spelled) return spelled;
  // The namespace is real, so the model meant a tool of that server and no other.
  if (table.knowsNamespace(namespace) || table.named(namespace)) return undefined;
  const tool = findOnly(table, (each) => each.name === name || each === joined);
  if (!tool || isConvention(tool) || CONVENTIONS.has(name)) return undefined;
  return namesOtherServer(namespace, tool, table) ? undefined : tool;
}

/** `mcp__prod.query` must not go to `mcp__staging`, even if only that one has such a tool. */
function namesOtherServer(namespace: string, tool: Tool, table: ToolTable): boolean {
  const server = namespace.replace(/^mcp[._:/-]+/i, "");
  if (tool.namespace === `mcp__${server}`) return false;
  return server !== namespace || table.knowsNamespace(`mcp__${server}`);
}

/** Whether `name` is the tool's full name with other separators or letter case. */
function isSpelling(name: string, tool: Tool): boolean {
  const words = (text: string): string => text.toLowerCase().replace(/[._:/-]+/g, "_");
  if (tool.namespace) return words(name) === words(`${tool.namespace}.${tool.name}`);
  // `exec.command` would be a call under a prefix, so a plain tool forgives only case and hyphens.
  return name.toLowerCase().replaceAll("-", "_") === tool.name.toLowerCase().replaceAll("-", "_");
}
