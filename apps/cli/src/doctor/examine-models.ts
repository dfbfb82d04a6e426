import { Failure } from "@dragoman/core/model";
import {
  brokenFallbacks,
  checkContext,
  contextWarning,
  isSmallestGuessed,
  type Registry,
  SetupError,
  smallestContext,
} from "@dragoman/proxy";
import { type ConfiguredModel, plainLaunchModel } from "../launch/configured-model";
import { examineLimits } from "./examine-limits";
import { examineSight } from "./examine-sight";
import { agentModels, examineSpelling } from "./examine-spelling";
import { type Finding, ok, problem, warning } from "./finding";

const AREA = "Model";

/** Looks at the model that a launch would start on, and at every other that the config names. */
export function examineModels(registry: Registry): Finding[] {
  const { routes = {}, roles = {}, favourites = [], default_model } = registry.config;
  let configured: ConfiguredModel | undefined;
  try {
    configured = plainLaunchModel(registry, registry.env);
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    return [problem(AREA, error.message, "`dragoman codex` does not start until that file is valid.")];
  }
  const names = new Set([default_model, ...Object.keys(routes), ...Object.values(roles)]);
  const others = [...names].flatMap((model) =>
    model && model !== configured?.model ? findTrouble({ model }, registry) : [],
  );
  // A favourite that cannot be used, as when its server is off, is only missing from the picker.
  const ofFavourites = favourites
    .flatMap((model) => (names.has(model) || model === configured?.model ? [] : findTrouble({ model }, registry)))
    .map((finding): Finding => ({ ...finding, status: "warning" }));
  const named = [configured?.model, ...names, ...favourites].filter((model) => model !== undefined);
  const agents = agentModels(registry);
  return [
    ...examineDefault(configured, registry),
    ...others,
    ...ofFavourites,
    ...agents.filter(({ model }) => registry.isOurName(model)).flatMap((agent) => findTrouble(agent, registry)),
    ...examineSpelling(registry, configured && configured.model !== default_model ? [configured, ...agents] : agents),
    ...examineFallbacks(registry),
    ...examineLimits(registry, named),
  ];
}

function examineFallbacks(registry: Registry): Finding[] {
  const broken = brokenFallbacks(registry, registry.usableProviders);
  return broken.map(({ headline, detail }) => warning(AREA, headline, detail));
}

function examineDefault(configured: ConfiguredModel | undefined, registry: Registry): Finding[] {
  if (!configured) {
    const message = registry.hasSeveralProviders
      ? "None is chosen, and there are several providers. `dragoman codex` asks, or stops if it has no terminal."
      : "No model is listed or chosen.";
    return [warning(AREA, message, "Set default_model, or pass -m PROVIDER/MODEL.")];
  }
  const trouble = findTrouble(configured, registry, checkContext);
  if (trouble.some(({ status }) => status === "problem")) return trouble;
  const origin = configured.path ? `, from ${configured.path}` : "";
  const targets = registry.resolve(configured.model);
  const guess = isSmallestGuessed(targets)
    ? ` Its context of ${smallestContext(targets)} tokens is a guess, which context_window corrects.`
    : "";
  return [
    ok(AREA, `The default is ${configured.model}${origin}.${guess}`),
    ...trouble,
    ...examineSight(registry, configured.model),
  ];
}

function findTrouble(
  { model, path = "the config" }: ConfiguredModel,
  registry: Registry,
  check?: typeof checkContext,
): Finding[] {
  try {
    const targets = registry.resolve(model);
    check?.(targets);
    const warnings = targets.flatMap((target) => contextWarning(target) ?? []);
    return warnings.map((text) => warning(AREA, text, "Load it with more context, or set context_window."));
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const otherWay = error.code === "context_too_small" ? "give it more context" : "add its provider";
    return [problem(AREA, error.message, `Change where ${path} names ${model}, or ${otherWay}.`)];
  }
}
