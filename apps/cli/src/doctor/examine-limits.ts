import { type Registry, SetupError } from "@dragoman/proxy";
import { describeUnpriced } from "../launch/unpriced-models";
import { type Finding, problem, warning } from "./finding";

const AREA = "Limits";

export function examineLimits(registry: Registry, models: readonly string[]): Finding[] {
  try {
    return describeUnpriced(registry, models).map(({ headline, detail }) => warning(AREA, headline, detail));
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    return [problem(AREA, error.message, "Correct it or unset it.")];
  }
}
