// How other agents wait for a command, leave it running, read it and stop it.
import type { JsonObject } from "../../json/values";
import { asWholeNumber } from "../../tools/file-call";
import { plainKey } from "../../tools/property-names";
import { isHarmless, isOn } from "./call-keys";
import type { Repairs } from "./parse-arguments";

const TIMEOUT_KEY = /^(?:timeout|blockuntil)(?:(ms|millis|milliseconds)|(s|secs?|seconds))?$/;
const BACKGROUND_KEY = /^(?:is|runin)?background$/;
const SESSION_KEY = /^(?:bash|shell|task|process|session|command|terminal|job)?id$/;
const READS = /^(?:get|read)?(?:bash|shell|task|process|command|terminal|job)(?:output|status)$/;
const STOPS = /^(?:kill|stop)(?:bash|shell|task|process|command|terminal|job)$|^(?:bash|shell|task|job)(?:kill|stop)$/;
const CTRL_C = "\u0003";
/** Long enough to see a server fail as it starts. */
const BACKGROUND_WAIT_MS = 1000;

/** The options with another agent's timeout under `waitKey`, in milliseconds. Codex's own key wins. */
export function withWait(options: JsonObject, waitKey: "yield_time_ms" | "timeout_ms", repairs: Repairs): JsonObject {
  if (options[waitKey]) return options;
  const entries = Object.entries(options);
  const waits = entries.map(([key, value]) => ({ key, wait: timeoutOf(key, value) }));
  // `timeout_ms` ends the command, which is the opposite of leaving it to run.
  const background = waitKey === "yield_time_ms" && entries.find(isBackground)?.[0];
  const chosen = background ? { key: background, wait: BACKGROUND_WAIT_MS } : waits.find(({ wait }) => wait);
  if (!chosen) return options;
  repairs.push(`read "${chosen.key}" as "${waitKey}": ${chosen.wait}`);
  const others = entries.filter(([key, value]) => key !== chosen.key && !timeoutOf(key, value));
  return { ...Object.fromEntries(others), [waitKey]: chosen.wait };
}

function isBackground([key, value]: [string, unknown]): boolean {
  return BACKGROUND_KEY.test(plainKey(key)) && isOn(value);
}

function timeoutOf(key: string, value: unknown): number | undefined {
  const [isTimeout, milliseconds, seconds] = TIMEOUT_KEY.exec(plainKey(key)) ?? [];
  const count = isTimeout ? Number(String(value)) : 0;
  if (!(count > 0)) return undefined;
  // A bare `timeout` is in either unit. Nobody means under a second, and 1800 is half an hour where 1500 is a moment.
  const isSeconds = seconds || (!milliseconds && (count < 1000 || (count % 60 === 0 && count % 500 !== 0)));
  return Math.min(Math.ceil(isSeconds ? count * 1000 : count), 2 ** 31 - 1);
}

export function namesAProcessTool(name: string): boolean {
  return READS.test(plainKey(name)) || STOPS.test(plainKey(name));
}

/** The arguments of `write_stdin` that do the same, if the call names one of Codex's sessions and asks for no more. */
export function readProcessCall(name: string, given: JsonObject, repairs: Repairs): JsonObject | undefined {
  const [idKey, ...others] = Object.keys(given).filter((key) => SESSION_KEY.test(plainKey(key)));
  const session_id = idKey && others.length === 0 ? asWholeNumber(given[idKey]) : undefined;
  const isUnderstood = Object.entries(given).every(
    ([key, value]) => key === idKey || key === "block" || isHarmless(key, value),
  );
  if (!namesAProcessTool(name) || session_id === undefined || !isUnderstood) return undefined;
  repairs.push(`read "${idKey}" as "session_id"`);
  if (STOPS.test(plainKey(name))) return { session_id, chars: CTRL_C };
  const { yield_time_ms } = withWait(given, "yield_time_ms", repairs);
  return { session_id, chars: "", ...(yield_time_ms !== undefined && { yield_time_ms }) };
}
