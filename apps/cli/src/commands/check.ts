import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadRegistry } from "@dragoman/proxy";
import { countNotes } from "@dragoman/proxy/traces";
import { readBundledModels } from "../codex/bundled-models";
import { findCodex } from "../codex/find";
import { exitAs } from "../codex/run-attached";
import { fullModelName } from "../providers/full-model-name";
import { waitForDescriptions, waitForModels } from "../providers/wait-for-models";
import { type RunOptions, runScenario } from "../scenarios/run-scenario";
import type { Scenario } from "../scenarios/scenario";
import { CHECK_SCENARIOS } from "../scenarios/scenarios";
import { watchForInterruption } from "../system/interruption";
import type { JsonOption } from "../terminal/output";
import { formatTable, printable, printJson, withProgress } from "../terminal/output";

interface Row {
  check: string;
  result: "pass" | "fail" | "skip";
  seconds: number;
  input_tokens: number;
  output_tokens: number;
  repairs: number;
  rejections: number;
  reason?: string | undefined;
}

const SCENARIO_MS = 300_000;
const NOTHING_SPENT = { seconds: 0, input_tokens: 0, output_tokens: 0, repairs: 0, rejections: 0 };
/** These would fail every other scenario in the same way. */
const FATAL_ERROR = /\[(?:bad_key|forbidden|not_found|out_of_quota|unreachable|missing_login|redirected)\]/;

export async function check(typed: string, { json }: JsonOption): Promise<void> {
  const { env } = process;
  const codex = await findCodex(env);
  const loaded = await waitForModels(await waitForDescriptions(await loadRegistry({ env }), [typed]), [typed]);
  const registry = await loaded.withCodexModels(() => readBundledModels(env));
  const model = fullModelName(typed, registry);
  const seesImages = registry.resolve(model)[0]?.profile.images;
  console.error(printable(`This spends tokens: ${model} gets about 18 requests of 5,000 to 10,000 tokens each.`));
  console.error("Its commands run in a scratch folder, under Codex's sandbox. Press Ctrl+C to stop.\n");
  const interruption = watchForInterruption();

  const rows: Row[] = [];
  for (const scenario of CHECK_SCENARIOS) {
    const skipped: Row = { check: scenario.name, result: "skip", ...NOTHING_SPENT };
    if (scenario.needsImages && !seesImages) {
      rows.push({ ...skipped, reason: "This model is not known to see images. Set `images = true` if it does." });
    } else if (rows.some(({ reason = "" }) => FATAL_ERROR.test(reason))) {
      rows.push(skipped);
    } else {
      rows.push(await withProgress(scenario.name, measure(scenario, { codex, registry, model, env }, interruption)));
    }
    if (interruption.aborted) exitAs({ code: null, signal: interruption.reason });
  }
  if (rows.some(({ result }) => result === "fail")) process.exitCode = 1;
  if (json) printJson(rows);
  else printRows(rows);
}

async function measure(
  scenario: Scenario,
  options: Omit<RunOptions, "folder" | "sandbox" | "signal">,
  interruption: AbortSignal,
): Promise<Row> {
  const folder = await mkdtemp(join(tmpdir(), "dragoman-check-"));
  const began = Date.now();
  try {
    const signal = AbortSignal.any([interruption, AbortSignal.timeout(SCENARIO_MS)]);
    const outcome = await runScenario(scenario, { ...options, folder, signal, sandbox: "workspace-write" });
    const unmet = scenario.checks.find(({ holds }) => !holds(outcome));
    const reason = outcome.failure ?? (unmet && `Expected: ${unmet.claim}.`);
    const sum = (key: "inputTokens" | "outputTokens"): number =>
      outcome.traces.reduce((all, { usage }) => all + (usage?.[key] ?? 0), 0);
    return {
      check: scenario.name,
      result: reason ? "fail" : "pass",
      seconds: Math.round((Date.now() - began) / 100) / 10,
      input_tokens: sum("inputTokens"),
      output_tokens: sum("outputTokens"),
      repairs: countNotes(outcome, "repair"),
      rejections: countNotes(outcome, "rejection"),
      reason,
    };
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

function printRows(rows: Row[]): void {
  const cells = rows.map(({ check, result, seconds, input_tokens, output_tokens, repairs, rejections }) =>
    result === "skip"
      ? [check, result, "", "", "", ""]
      : [check, result, `${seconds.toFixed(1)} s`, `${input_tokens} / ${output_tokens}`, `${repairs}`, `${rejections}`],
  );
  console.log(formatTable([["Check", "Result", "Time", "Tokens in / out", "Repairs", "Rejected calls"], ...cells]));
  const reasons = rows.filter(({ reason }) => reason).map(({ check, reason }) => `${check}: ${reason}`);
  if (reasons.length > 0) console.log(printable(`\n${reasons.join("\n")}`));
}
