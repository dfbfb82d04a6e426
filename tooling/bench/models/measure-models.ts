import { symlinkSync } from "node:fs";
import { basename, delimiter, join, resolve } from "node:path";
import { taskFrom } from "../../../apps/cli/src/compare/built-in/exercise";
import { BUILT_IN_TASKS } from "../../../apps/cli/src/compare/built-in/tasks";
import type { Task } from "../../../apps/cli/src/compare/task";
import { watchForInterruption } from "../../../apps/cli/src/system/interruption";
import { readRolloutRecords } from "../../../apps/cli/src/trials/figures";
import { IsolatedCodex, SANDBOXED } from "../../../apps/cli/src/trials/isolated-codex";
import { inScratchFolder, type Place } from "../../../apps/cli/src/trials/place";
import { withinMinutes } from "../../../apps/cli/src/trials/testbed";
import { asObject, asString, type JsonObject } from "../../../packages/core/src/json/values";
import { countTokens, startMeter } from "./meter";
import { type Result, Results } from "./results";
import { SERVERS, type ServerName, type Weights } from "./servers";
import { CODEX, type Connection, WAYS } from "./ways";

/** Only a hang takes so long. */
const MINUTES = 60;
const GREETING = taskFrom({ name: "greeting", prompt: "Say hello.", files: {}, solution: {} });

export interface ModelsOptions {
  weights: Weights;
  server: ServerName;
  runs: number;
  /** Pick the ways and the tasks by their names. A task is also "tuning" or "set aside". */
  ways: RegExp;
  tasks: RegExp;
}

/** Gives the built-in tasks to one trained model in each way. Returns the table's rows. */
export async function measureModels({ weights, server, runs, ...picked }: ModelsOptions): Promise<string[][]> {
  const results = new Results(resolve("node_modules/.cache/models", `${basename(weights.path)}-${server}`));
  const ways = Object.entries(WAYS).filter(([name]) => picked.ways.test(name));
  const tasks = BUILT_IN_TASKS.map((task, at) => ({ task, isSetAside: at % 2 === 1 })).filter(({ task, isSetAside }) =>
    picked.tasks.test(`${task.name} ${isSetAside ? "set aside" : "tuning"}`),
  );
  const signal = watchForInterruption();
  const running = await SERVERS[server](weights);
  const meter = await startMeter(running.url);
  await inScratchFolder(async (folder) => {
    symlinkSync(CODEX.args[0] ?? "", join(folder, "codex"));
    for (let run = 1; run <= runs; run++) {
      // One way after another, so that the server's cache holds that way's fixed prompt.
      for (const [way, connect] of ways) {
        const left = tasks.filter(({ task }) => !results.has({ way, run, task: task.name }));
        if (left.length === 0 || signal.aborted) continue;
        const connection = await connect({ server, origin: meter.origin, context: weights.context, folder });
        await meter.warmUp(() => attempt(GREETING, connection, folder, signal));
        for (const { task, isSetAside } of left) {
          const outcome = await attempt(task, connection, folder, signal).catch(rethrowUnless(signal));
          if (!outcome || signal.aborted) break;
          const exchanges = meter.take();
          results.add({ way, run, task: task.name, isSetAside, tokens: countTokens(exchanges), ...outcome }, exchanges);
          console.error(`${way}, run ${run}, ${task.name}: ${outcome.passed ? "solved" : "failed"}`);
        }
        await connection.close?.();
      }
    }
  }).finally(() => {
    meter.close();
    return running.close();
  });
  return ways.map(([way]) => results.rowFor(way));
}

function rethrowUnless(signal: AbortSignal): (error: unknown) => undefined {
  return (error) => {
    if (!signal.aborted) throw error;
  };
}

async function attempt(
  task: Task,
  { codex, model, settings, variables }: Connection,
  folder: string,
  signal: AbortSignal,
): Promise<Pick<Result, "passed" | "failure" | "firstCallSeconds">> {
  const env = { PATH: `${folder}${delimiter}${process.env.PATH}`, HOME: folder, ...variables };
  const place = await task.prepare(folder, env);
  const isolated = new IsolatedCodex(codex, { ...SANDBOXED, ...settings });
  const began = Date.now();
  const { failure } = await withinMinutes(MINUTES, signal, (limited) =>
    isolated.turn({ ...task, model }, place, limited),
  );
  const reason = await task.check?.(place, new IsolatedCodex(CODEX, SANDBOXED), signal);
  const calledAt = await firstCallAt(place);
  return { passed: !reason, failure: failure ?? reason, firstCallSeconds: calledAt && (calledAt - began) / 1000 };
}

/** By Codex's own record of the thread, which is the same in every way. */
async function firstCallAt(place: Place): Promise<number | undefined> {
  const isCall = ({ payload }: JsonObject): boolean =>
    /^(?:function|custom_tool)_call$/.test(asString(asObject(payload).type));
  const times = (await readRolloutRecords(place))
    .filter(isCall)
    .map(({ timestamp }) => Date.parse(asString(timestamp)));
  return times.length > 0 ? Math.min(...times) : undefined;
}
