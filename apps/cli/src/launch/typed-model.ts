import type { Registry } from "@dragoman/proxy";
import { type Invocation, readArguments } from "../codex/arguments";
import { readOverrides, writeOverrides } from "../codex/overrides";
import { fullModelName } from "../providers/full-model-name";

/** The same command line, with the model that it names under its full name. */
export function withFullModelName(invocation: Invocation, registry: Registry): Invocation {
  const { model: typed, rest } = invocation;
  if (typed === undefined) return withFullOverride(invocation, registry);
  const model = fullModelName(typed, registry);
  if (model === typed) return invocation;
  // The same word may be in the prompt too, so the parser says which argument is the option's value.
  const rewritten = rest
    .map((arg, at) => (arg.endsWith(typed) ? rest.with(at, arg.slice(0, arg.length - typed.length) + model) : rest))
    .find((args) => readArguments(args).model === model);
  return { ...invocation, model, rest: rewritten ?? rest };
}

function withFullOverride(invocation: Invocation, registry: Registry): Invocation {
  const { overrides } = invocation;
  const typed = readOverrides(overrides).model;
  if (typeof typed !== "string") return invocation;
  const model = fullModelName(typed, registry);
  return model === typed ? invocation : { ...invocation, overrides: [...overrides, ...writeOverrides({ model })] };
}
