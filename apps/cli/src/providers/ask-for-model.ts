import { describePrice, type Registry, SetupError } from "@dragoman/proxy";
import { hasTerminal } from "../terminal/output";

/** Shows the models of Codex's picker with their prices. `option` is the way to name another. */
export async function pickModel(registry: Registry, question: string, option: string): Promise<string> {
  const { askToPick } = await import("../terminal/ask");
  const choices = registry.pickerRows().map((value) => {
    const [target] = registry.tryResolve(value);
    const hint = target && describePrice(target);
    return hint ? { value, hint } : { value };
  });
  return askToPick(question, choices, ` To use a model that is not listed, start again with ${option} PROVIDER/MODEL.`);
}

/** Has the user choose a model. Without a terminal it lists the choices and stops; `option` is the way to name one. */
export async function askForModel(registry: Registry, option: string): Promise<string> {
  const models = registry.pickerRows();
  const providers = [...registry.providers.values()].filter(({ isUsable }) => isUsable).map(({ id }) => id);
  if (hasTerminal() && models.length > 0) {
    return pickModel(registry, `Found ${providers.join(", ")}. Which model should be the default?`, option);
  }
  const examples = providers.map((id) => `  ${models.find((slug) => slug.startsWith(`${id}/`)) ?? `${id}/MODEL`}`);
  const lines = [
    `No model is chosen. Name one with \`${option} PROVIDER/MODEL\`, or set \`default_model\` in Dragoman's config.`,
    ...(examples.length > 0 ? ["Here is one for each provider, and `dragoman models` lists the rest:"] : []),
    ...examples,
  ];
  throw new SetupError(lines.join("\n"));
}
