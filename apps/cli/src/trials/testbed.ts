import type { Registry, Trace } from "@dragoman/proxy";
import type { ExecReport } from "../codex/exec";
import type { Executable } from "../codex/find";
import type { Overrides } from "../codex/overrides";
import { startPrivateProxy } from "../launch/private-proxy";
import { hideSecrets } from "../shell/hide-secrets";
import { listSecrets } from "../shell/secrets";
import { type Figures, readFigures } from "./figures";
import { IsolatedCodex, type Job } from "./isolated-codex";
import type { Place } from "./place";

export interface TestbedOptions {
  codex: Executable;
  registry: Registry;
  models: string[];
  /** A scratch folder. */
  folder: string;
  /** Codex's settings for every run, its sandbox among them. */
  settings: Overrides;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
}

/** What Codex and the proxy did with a job. */
export interface Trial extends ExecReport {
  traces: Trace[];
  figures: Figures;
}

/** Runs one job at a time, through one proxy, so that `DRAGOMAN_MAX_COST` bounds them all together. */
export interface Testbed extends Pick<TestbedOptions, "folder" | "env" | "signal"> {
  codex: IsolatedCodex;
  run(job: Job, place: Place, minutes: number): Promise<Trial>;
}

export async function onTestbed<Result>(
  { registry, models, folder, env, signal, ...options }: TestbedOptions,
  work: (testbed: Testbed) => Promise<Result>,
): Promise<Result> {
  const secrets = await hideSecrets({ env, secrets: listSecrets(registry), loginShells: "off" });
  let traces: Trace[] = [];
  const proxy = await startPrivateProxy({ registry, folder, models, onTrace: (trace) => traces.push(trace) });
  const codex = new IsolatedCodex(options.codex, { ...options.settings, ...proxy.overrides, ...secrets });

  const run: Testbed["run"] = async (job, place, minutes) => {
    traces = [];
    const began = Date.now();
    const report = await withinMinutes(minutes, signal, (limited) => codex.turn(job, place, limited));
    return { ...report, traces, figures: await readFigures(traces, place, Date.now() - began) };
  };
  return work({ codex, run, folder, env, signal }).finally(proxy.close);
}

/** Gives the work a signal that also aborts when its time is over, with a sentence as the reason. */
export async function withinMinutes<Result>(
  minutes: number,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const clock = new AbortController();
  const timer = setTimeout(() => clock.abort(`It was stopped after ${minutes} min.`), minutes * 60_000);
  return work(AbortSignal.any([signal, clock.signal])).finally(() => clearTimeout(timer));
}

/** Whether every other job would fail on this model in the same way. */
export function isFatal(failure = ""): boolean {
  return /\[(?:bad_key|forbidden|not_found|out_of_quota|unreachable|missing_login|login_refused|redirected|\w*limit_reached)\]/.test(
    failure,
  );
}
