// Whether a run still gets anywhere, read from the end of its history.
import { parseJson } from "../json/parse";
import { asObject, asObjects, asString, type JsonObject } from "../json/values";
import { shortHash } from "../model/aliases";
import { withoutRunDetails } from "./mark-loops";
import { continuesGoal, isUsersAct } from "./openers";
import { isCall, isOutput } from "./pair-calls";

const LONGEST_CYCLE = 6;
const WAITS = /(?:^|__)(?:write_stdin|wait|wait_agent)$/;
const SCRIPT_WAITS = /\btools\.\w*(?:write_stdin|wait_agent)\b/;
const STILL_RUNNING = /running with (?:session|cell) ID|"session_id\\?": ?\d|"timed_out\\?": ?true/;
/** A command that is started again gets a new one. */
const PROCESS_ID = /(?<=(?:session|cell) ID )\w+|(?<="session_id\\?": ?)\d+/g;

export interface Repeats {
  /** How many of the last steps only go round in a circle. 0 until it has been gone round twice. */
  steps: number;
  /** The same wherever the circle is entered. */
  circle: string;
}

/** The steps that repeat the same calls with the same results. It looks back no further than `most`. */
export function findRepeats(input: readonly JsonObject[], most: number): Repeats {
  const source = latestSteps(input);
  const steps: (string | undefined)[] = [];
  // A healthy thread differs at once, so its long results are mostly never read.
  const stepAt = (place: number): string | undefined => {
    while (steps.length <= place) steps.push(source.next().value);
    return steps[place];
  };
  let found: Repeats = { steps: 0, circle: "" };
  for (let period = 1; period <= LONGEST_CYCLE; period++) {
    let count = period;
    while (count < most && stepAt(count) !== undefined && stepAt(count) === stepAt(count - period)) count++;
    if (count < 2 * period || count <= found.steps) continue;
    found = { steps: count, circle: shortHash(steps.slice(0, period).sort().join("\n")) };
  }
  return found;
}

/** How many of a goal's turns in a row have ended with no call. */
export function countIdleTurns(input: readonly JsonObject[]): number {
  let turns = 0;
  for (let at = input.length - 1; at >= 0; at--) {
    const item = input[at] ?? {};
    if (isCall(item) || isHostedSearch(item)) break;
    if (continuesGoal(item)) turns++;
    if (isUsersAct(input, at)) break;
  }
  // The last one is only beginning.
  return Math.max(0, turns - 1);
}

/** Each step's calls and results as one text, the newest first, back to the user's last act or to a wait. */
function* latestSteps(input: readonly JsonObject[]): Generator<string, undefined> {
  const results = new Map<unknown, string>();
  const calls: string[] = [];
  for (let at = input.length - 1; at >= 0 && !isUsersAct(input, at); at--) {
    const item = input[at] ?? {};
    if (calls.length > 0 && (isOutput(item) || continuesGoal(item))) yield calls.splice(0).sort().join("\n");
    if (isOutput(item)) results.set(item.call_id, resultOf(item));
    else if (isHostedSearch(item)) calls.push(JSON.stringify([item.action]));
    else if (isCall(item)) {
      const result = results.get(item.call_id) ?? "";
      if (isWait(item) && STILL_RUNNING.test(result)) return;
      const call = JSON.stringify([item.namespace, item.name, item.arguments ?? item.input]);
      calls.push(`${call} ${withoutRunDetails(result).replace(PROCESS_ID, "")}`);
    }
  }
  if (calls.length > 0) yield calls.sort().join("\n");
}

function isHostedSearch({ type }: JsonObject): boolean {
  return type === "web_search_call";
}

export function isWaitTool(name: string): boolean {
  return WAITS.test(name);
}

/** To type into a process is not to wait for it, but models often poll with a line break. */
function isWait({ name, input, arguments: given }: JsonObject): boolean {
  if (!isWaitTool(asString(name))) return SCRIPT_WAITS.test(asString(input));
  return asString(asObject(parseJson(asString(given))).chars).trim() === "";
}

/** A screenshot may be all that differs. */
function resultOf({ output, tools }: JsonObject): string {
  const parts = asObjects(output).map((part) => asString(part.text) || JSON.stringify(part));
  return asString(output) || parts.join("\n") || JSON.stringify(output ?? tools);
}
