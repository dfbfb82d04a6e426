import { findCodex } from "../codex/find";
import { exitAs } from "../codex/run-attached";
import { runScenario } from "../scenarios/run-scenario";
import type { Scenario } from "../scenarios/scenario";
import { CHECK_SCENARIOS } from "../scenarios/scenarios";
import { watchForInterruption } from "../system/interruption";
import { formatTable, type JsonOption, printable, printJson, withProgress } from "../terminal/output";
import type { Figures } from "../trials/figures";
import { SANDBOXED } from "../trials/isolated-codex";
import { loadModels } from "../trials/load-models";
import { inScratchFolder } from "../trials/place";
import { isFatal, onTestbed, type Testbed } from "../trials/testbed";

interface Row extends Pick<Figures, keyof typeof NOTHING_SPENT> {
  check: string;
  result: "pass" | "fail" | "skip";
  reason?: string | undefined;
}

const NOTHING_SPENT = { seconds: 0, input_tokens: 0, output_tokens: 0, repairs: 0, rejections: 0 };

export async function check(typed: string, { json }: JsonOption): Promise<void> {
  const { env } = process;
  const codex = await findCodex(env);
  const { registry, models } = await loadModels([typed], env);
  const [model = typed] = models;
  const seesImages = registry.resolve(model)[0]?.profile.images === true;
  console.error(printable(`This spends tokens: ${model} gets about 19 requests of 3,000 to 10,000 tokens each.`));
  console.error("Its commands run in a scratch folder, under Codex's sandbox. Press Ctrl+C to stop.\n");
  const signal = watchForInterruption();

  const rows = await inScratchFolder((folder) => {
    const setup = { codex, registry, models, folder, settings: SANDBOXED, env, signal };
    return onTestbed(setup, (testbed) => checkAll(model, seesImages, testbed));
  }).finally(() => signal.aborted && exitAs({ code: null, signal: signal.reason }));
  if (rows.some(({ result }) => result === "fail")) process.exitCode = 1;
  if (json) printJson(rows);
  else printRows(rows);
}

async function checkAll(model: string, seesImages: boolean, testbed: Testbed): Promise<Row[]> {
  const rows: Row[] = [];
  for (const scenario of CHECK_SCENARIOS) {
    const skipped: Row = { check: scenario.name, result: "skip", ...NOTHING_SPENT };
    if (scenario.needsImages && !seesImages) {
      rows.push({ ...skipped, reason: "This model is not known to see images. Set `images = true` if it does." });
    } else if (rows.some(({ reason }) => isFatal(reason))) {
      rows.push(skipped);
    } else {
      rows.push(await withProgress(scenario.name, measure(scenario, model, testbed)));
    }
  }
  return rows;
}

async function measure(scenario: Scenario, model: string, testbed: Testbed): Promise<Row> {
  const outcome = await runScenario(scenario, model, testbed);
  const unmet = scenario.checks.find(({ holds }) => !holds(outcome));
  const reason = outcome.failure ?? (unmet && `Expected: ${unmet.claim}.`);
  return { check: scenario.name, result: reason ? "fail" : "pass", ...outcome.figures, reason };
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
