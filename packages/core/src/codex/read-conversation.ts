import { shortenModelSwitches } from "../history/model-switches";
import { CONTINUE, readHistory } from "../history/read-history";
import { shortenSkillRules } from "../history/skill-rules";
import { withheldTools } from "../history/withheld-tools";
import { asCount, asObject, asString } from "../json/values";
import type { Prompt } from "../model/ask";
import { type Conversation, type Step, textContent } from "../model/conversation";
import { estimateTokens } from "../model/estimate-tokens";
import type { TakeNote } from "../model/notes";
import { defaultEffort, type Effort, nearestEffort, type Profile } from "../model/profile";
import type { Services } from "../model/services";
import { type Form, staleStatesOf } from "../recovery/form";
import { namespaceOf } from "../tools/collect";
import { lowerTools } from "../tools/lower";
import { reword } from "../tools/reword";
import type { ToolTable } from "../tools/table";
import { WIRES } from "../wires";
import { fitOutputCap } from "../wires/output-cap";
import { enforcedFormat, unenforcedSchema } from "./output-format";
import type { CodexRequest } from "./read-request";

/** Codex's request, and the model that it is being read for. */
export interface RequestSource {
  request: CodexRequest;
  /** With the form's cures applied. */
  profile: Profile;
  table: ToolTable;
  /** How many tokens of a result Codex passes on. That is the least of any model on the route. */
  outputLimit: number;
  services?: Services | undefined;
  form: Form;
  note: TakeNote;
}

const NO_CALLS = "Answer in plain text, and call no tools.";

export const SUMMARY_REQUEST = `Stop working and write a summary that will replace this conversation. Whoever continues will see only your summary and the user's messages, so include:

- the goal, with every constraint and preference that the user gave;
- what is done, with file paths, commands and their results;
- what you learned, the decisions you made and why, and what failed;
- what is in progress, and the next steps.

${NO_CALLS}`;

const CALL_IDS = { any: /./, nine: /^[A-Za-z0-9]{9}$/ };

/** Codex's request in the neutral form, fitted to what one model can take. */
export function readPrompt(source: RequestSource): Prompt {
  return { profile: source.profile, conversation: readConversation(source) };
}

function readConversation(source: RequestSource): Conversation {
  const { request, profile, table, note } = source;
  const { body } = request;
  const webSearch = offersWebSearch(source);
  const { system, steps, endsWithContinue } = readSteps(source, webSearch);
  const reworded = table.callable.map((tool) => ({ ...tool, source: reword(tool, source.outputLimit) }));
  const tools = lowerTools(reworded, profile.schema_form, note);
  return {
    system: [system, formatInstruction(source)].filter(Boolean).join("\n\n"),
    steps,
    tools,
    toolChoice: readToolChoice(body.tool_choice, table),
    withheldTools: profile.tools_in_prompt ? withheldTools(steps) : undefined,
    parallelCalls: typeof body.parallel_tool_calls === "boolean" ? body.parallel_tool_calls : undefined,
    webSearch,
    effort: fitEffort(source),
    format: enforcedFormat(request, profile),
    maxOutputTokens: fitOutputCap(asCount(body.max_output_tokens), profile, estimateTokens({ system, steps, tools })),
    temperature: typeof body.temperature === "number" ? body.temperature : undefined,
    topP: typeof body.top_p === "number" ? body.top_p : undefined,
    cacheKey: asString(body.prompt_cache_key).slice(0, 64) || undefined,
    endsWithContinue: endsWithContinue && !request.compaction,
  };
}

function readSteps(
  source: RequestSource,
  webSearch: boolean,
): { system: string; steps: Step[]; endsWithContinue: boolean } {
  const { request, profile, table, form, note } = source;
  const stale = staleStatesOf(form);
  const wire = WIRES[profile.wire];
  const instructions = asString(request.body.instructions);
  const input = shortenSkillRules(shortenModelSwitches(request.input, instructions));
  const { system, steps, awaitsUser } = readHistory(input, {
    profile,
    table,
    note,
    legalCallId: profile.call_ids === "wire" ? wire.legalCallId : CALL_IDS[profile.call_ids],
    refuseImage: (url) => (profile.images ? wire.refuseImage?.(url) : "this model cannot see images"),
    replays: (state) => profile.signatures && !stale.has(state),
    replaysSearch: (state) => webSearch && wire.holdsSearch?.(state) === true,
  });
  const given = steps.length;
  const say = (text: string): void => void steps.push({ role: "user", content: textContent(text) });
  if (request.compaction === "remote") say(SUMMARY_REQUEST);
  if (request.compaction === "local" && table.callable.length > 0) forbidCalls(steps);
  if (form.nudge) say(form.nudge);
  const endsWithContinue = awaitsUser && steps.length === given;
  if (steps.length === 0 || endsWithContinue) say(CONTINUE);
  steps.push(...form.followUps);
  return { system: [instructions, system].filter(Boolean).join("\n\n"), steps, endsWithContinue };
}

/** Codex words its request for a model that has no tools. A changed tool choice would void some hosts' caches. */
function forbidCalls(steps: Step[]): void {
  const last = steps.at(-1);
  if (last?.role === "user") last.content = [...last.content, ...textContent(NO_CALLS)];
}

function formatInstruction({ request, profile, note }: RequestSource): string {
  const schema = unenforcedSchema(request, profile);
  if (!schema) return "";
  note({
    kind: "downgrade",
    topic: "format",
    message: "Put the answer's schema in the prompt, and checked the answer here.",
  });
  return `Your final answer must be JSON and nothing else, and must match this JSON Schema:\n${JSON.stringify(schema)}`;
}

function readToolChoice(choice: unknown, table: ToolTable): Conversation["toolChoice"] {
  if (choice === "none" || choice === "required") return choice;
  const { namespace, name } = asObject(choice);
  const tool = table.find(namespaceOf(namespace), asString(name));
  return tool ? { name: tool.upstreamName } : "auto";
}

function offersWebSearch({ table, profile, note }: RequestSource): boolean {
  const canSearch = WIRES[profile.wire].hasHostedSearch && profile.web_search !== "none";
  let isOffered = false;
  for (const tool of table.hosted) {
    const type = asString(tool.type);
    const hasLiveAccess = tool.external_web_access !== false && tool.indexed_web_access !== true;
    const isForbidden = profile.web_search === "live" && !hasLiveAccess;
    if (type.startsWith("web_search") && canSearch && !isForbidden) isOffered = true;
    else note({ kind: "dropped", topic: "tools", message: `Left out the hosted tool ${type}.` });
  }
  return isOffered;
}

function fitEffort({ request, profile, note }: RequestSource): Effort | undefined {
  // With effort updates, the top-level field keeps the thread's first value.
  const update = request.input.findLast((item) => item.type === "configuration_update" && item.reasoning);
  const wanted = asString(asObject((update ?? request.body).reasoning).effort);
  if (!wanted) return defaultEffort(profile);
  const effort = nearestEffort(wanted, profile.efforts);
  if (effort !== wanted) {
    note({
      kind: "downgrade",
      topic: "effort",
      message: "Changed the reasoning effort.",
      before: wanted,
      after: effort ?? "unset",
    });
  }
  return effort;
}
