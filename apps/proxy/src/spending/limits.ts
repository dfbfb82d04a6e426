import type { Config } from "../home/config/schema";
import type { Environment } from "../home/paths";
import { SetupError } from "../home/setup-error";

const USUAL_PER_MESSAGE = 50;

/** In US dollars. 0 is no limit. */
export interface Limits {
  perMessage: number;
  perDay: number;
  perLaunch: number;
}

export function readLimits({ limits }: Config, env: Environment): Limits {
  const given = env.DRAGOMAN_MAX_COST?.trim() ?? "";
  if (given && !/^\$?(?:\d+\.?\d*|\.\d+)$/.test(given)) {
    throw new SetupError("DRAGOMAN_MAX_COST must be a number of US dollars, such as 5 or 0.50.");
  }
  const perLaunch = Number(given.replace("$", ""));
  return { perMessage: limits?.per_message ?? USUAL_PER_MESSAGE, perDay: limits?.per_day ?? 0, perLaunch };
}
