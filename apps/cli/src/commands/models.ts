import {
  asListed,
  configuredNames,
  contextWarning,
  describePrice,
  isSmallestGuessed,
  loadRegistry,
  noticesById,
  type Registry,
  refreshRegistry,
  SetupError,
  smallestContext,
  undescribed,
  withFallbacks,
} from "@dragoman/proxy";
import { readBundledModels } from "../codex/bundled-models";
import { plainLaunchModel } from "../launch/configured-model";
import { waitForDescriptions } from "../providers/wait-for-models";
import type { JsonOption } from "../terminal/output";
import { formatTable, printable, printJson, withProgress } from "../terminal/output";

const FETCH_MS = 5000;

export async function models(filter = "", { json }: JsonOption): Promise<void> {
  const registry = await withProgress("Asking your providers", load(process.env));
  if (registry.providers.size === 0) throw new SetupError(registry.noProviderAdvice);
  const picks = registry.picks.filter(({ slug }) => slug.toLowerCase().includes(filter.toLowerCase()));
  const inPicker = registry.pickerRows();
  const defaultModel = findDefault(registry);
  const rows = picks.flatMap(({ slug, targets }) => {
    if (!targets[0]) return [];
    const { profile, price } = targets[0];
    const { wire, images, efforts, tool_mode } = profile;
    const reached = withFallbacks(registry, targets);
    return [
      {
        model: slug,
        wire,
        tool_mode,
        context_window: smallestContext(reached),
        context_guessed: isSmallestGuessed(reached),
        images,
        efforts,
        price,
        billing: describePrice(targets[0]),
        in_picker: inPicker.includes(slug),
      },
    ];
  });

  if (json) printJson(rows);
  else if (rows.length === 0) {
    console.log(
      printable(
        `No listed model matches "${filter}". One that is not listed still works: dragoman codex -m PROVIDER/MODEL`,
      ),
    );
  } else {
    const cells = rows.map(({ model, context_window, context_guessed, images, efforts, billing, wire }) => [
      model === defaultModel ? `${model} (default)` : model,
      `${Math.round(context_window / 1000)}k${context_guessed ? " (a guess)" : ""}`,
      images ? "yes" : "no",
      efforts.join(" ") || "-",
      billing ?? "-",
      wire,
    ]);
    console.log(formatTable([["Model", "Context", "Images", "Effort", "Price in/out", "Wire"], ...cells]));
    if (defaultModel === undefined) console.log("No model is the default yet, so `dragoman codex` will ask.");
    else if (!rows.some(({ model }) => model === defaultModel))
      console.log(printable(`The default is ${defaultModel}.`));
  }
  const warnings = contextWarnings(
    registry,
    picks.map(({ slug }) => slug),
    defaultModel,
  );
  for (const line of new Set([...providerProblems(registry), ...databaseProblems(registry), ...warnings]))
    console.error(printable(line));
}

/** Only for the models that the user has chosen: a gateway lists dozens of small ones. */
function contextWarnings(registry: Registry, listed: string[], defaultModel: string | undefined): string[] {
  const chosen = [defaultModel, ...configuredNames(registry).map(({ name }) => name)];
  const targets = chosen
    .flatMap((name = "") => asListed(name, listed) ?? [])
    .flatMap((slug) => registry.tryResolve(slug));
  return targets.flatMap((target) => contextWarning(target) ?? []);
}

async function load(env: NodeJS.ProcessEnv): Promise<Registry> {
  const registry = await refreshRegistry(await waitForDescriptions(await loadRegistry({ env })), {
    signal: AbortSignal.timeout(FETCH_MS),
  });
  return registry.withCodexModels(() => readBundledModels(env));
}

/** A broken config of Codex's stops a launch, but not this list. */
function findDefault(registry: Registry): string | undefined {
  try {
    return plainLaunchModel(registry, process.env)?.model;
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(printable(error.message));
    return registry.defaultModel;
  }
}

function databaseProblems(registry: Registry): string[] {
  const bare = undescribed(registry).filter((provider) => !registry.lists.get(provider)?.described);
  const ids = bare.map(({ id }) => id).join(", ");
  const missing = `models.dev has not loaded, so for ${ids} prices may be missing, and contexts, images and wires may be guesses.`;
  return [...noticesById(registry.sources), ...(ids ? [missing] : [])];
}

function providerProblems({ providers, lists }: Registry): string[] {
  return [...providers.values()].flatMap((provider) => {
    const error = lists.get(provider)?.error;
    if (!provider.isUsable) return [`${provider.id} has no key: ${provider.keyVariables[0]} is not set.`];
    return error ? [`${provider.id} did not list its models (${error}). They still work when named.`] : [];
  });
}
