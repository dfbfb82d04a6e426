import type { JsonObject } from "../../json/values";
import { plainKey } from "../../tools/property-names";
import type { Conventions } from "./conventions";
import { wordsOf } from "./other-shells";
import { namesAProcessTool } from "./processes";

const PLAN_NAME = /^(?:(?:write|read|update|manage|set)?todos?(?:write|read|list)?|(?:update|create|write|set)plan)$/;
const AGENT_NAME = /^(?:(?:new|run|spawn|create|delegate)?(?:task|(?:sub)?agent)|delegate)$/;
const CHANGES =
  /^(?:edit|editor|multiedit|replace|modify|insert|append|patch|diff|update|write|create|save|delete|remove|rm)$/;
const REMOTE_KEY = /^(?:ur[il]|repo|repository|owner|host|bucket|server|(?:file|page|document|project)?id)$/;
const HOW_TO_PATCH =
  "Read the file first, if it exists. A hunk replaces whole lines, and only at the first place where they match, so give each place a hunk of its own, with enough unchanged lines to match nowhere else.";

/** What to use in place of another agent's tool that cannot run here, if its job can be guessed. */
export function adviseOn(name: string, given: JsonObject, conventions: Conventions): string | undefined {
  const { table, patch } = conventions;
  if (PLAN_NAME.test(plainKey(name)) || Array.isArray(given.todos)) {
    const hasPlan = table.find("", "update_plan") || conventions.nests("update_plan");
    return hasPlan ? "Keep your plan with update_plan." : "Keep your plan in your replies, and go on with the work.";
  }
  if (AGENT_NAME.test(plainKey(name)) || given.subagent_type) return agentAdvice(conventions);
  if (namesAProcessTool(name)) return processAdvice(conventions);
  const keys = Object.keys(given).map(plainKey);
  const isLocal =
    keys.some((key) => /(?:path|file|filename)s?$/.test(key)) && !keys.some((key) => REMOTE_KEY.test(key));
  const words = wordsOf(name);
  const isAboutFolder = words.some((word) => /^(?:dir|directory|folder)$/.test(word));
  if (!patch || !isLocal || isAboutFolder || !words.some((word) => CHANGES.test(word))) return undefined;
  // Without the file's text, no patch is sure to do what was asked: it may match elsewhere, or replace a file unseen.
  if (patch.shape?.isListed) return `Create, change and delete files with ${patch.upstreamName}. ${HOW_TO_PATCH}`;
  return "Change a file with edit, create one with write, and move or delete one with the shell.";
}

function agentAdvice(conventions: Conventions): string {
  const { callable } = conventions.table;
  const spawn = callable.find((tool) => tool.name === "spawn_agent");
  const search = callable.find((tool) => tool.kind === "search");
  if (spawn) return `Start a sub-agent with ${spawn.upstreamName}, and give it the task in "message".`;
  if (search) return `To get the tools for sub-agents, call ${search.upstreamName} with the query "spawn agent".`;
  if (conventions.script)
    return "In exec, look for spawn_agent in ALL_TOOLS. If it is not there, do the task yourself.";
  return "There are no sub-agents here, so do the task yourself.";
}

function processAdvice({ hasSessions }: Conventions): string {
  if (!hasSessions) return "A command here ends with its call, so there is nothing to read or to stop.";
  return 'Call write_stdin with the "session_id" that the command gave: "chars": "" gives its new output, and "chars": "\\u0003" stops it.';
}
