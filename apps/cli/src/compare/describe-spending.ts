import { slugOf } from "@dragoman/core/model";
import { describePrice, isUnpriced, type Registry, type Target, withFallbacks } from "@dragoman/proxy";
import { formatCost } from "@dragoman/proxy/traces";
import { readLimits } from "@dragoman/proxy/usage";

/** What so many runs may cost, for the user to read before the first. */
export function describeSpending(registry: Registry, models: readonly string[], runs: number): string[] {
  const { perMessage, perDay, perLaunch } = readLimits(registry.config, registry.env);
  const bounds = [
    { dollars: perMessage * runs, setting: `limits.per_message is ${perMessage} for each run` },
    { dollars: perDay, setting: "limits.per_day" },
    { dollars: perLaunch, setting: "DRAGOMAN_MAX_COST" },
  ];
  const [tightest] = bounds.filter(({ dollars }) => dollars > 0).sort((one, other) => one.dollars - other.dollars);
  const most = tightest ? `may cost up to ${formatCost(tightest.dollars)} (${tightest.setting})` : "have no limit";
  const targets = withFallbacks(
    registry,
    models.flatMap((model) => registry.resolve(model)),
  );
  const prices = new Set(targets.map((target) => `  ${slugOf(target.profile)}: ${describeCharge(target)}`));
  const advice = perLaunch ? "" : " DRAGOMAN_MAX_COST sets a limit for all of them.";
  return [`This spends tokens: ${runs} ${runs === 1 ? "run" : "runs"} of Codex ${most}.${advice}`, ...prices];
}

function describeCharge(target: Target): string {
  if (isUnpriced(target)) return "no known price, so no limit can bound it";
  return describePrice(target) ?? (target.profile.cost_in_dollars ? "as the provider reports" : "no price for tokens");
}
