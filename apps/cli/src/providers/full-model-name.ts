import { COMMON_NAMES, own } from "@dragoman/core/internal";
import { asListed, didYouMean, nameAtLogin, type Provider, type Registry, SetupError } from "@dragoman/proxy";
import { printable } from "../terminal/output";

const MOST_LISTED = 12;

/**
 * The name that the proxy knows for a model that the user typed, which is announced if it differs. It is only for the
 * command line: a name from a file or a request must never choose a provider this way.
 */
export function fullModelName(typed: string, registry: Registry): string {
  const name = typed.trim();
  const full = name.includes("/") ? withProvider(name, registry) : fromBareName(name, registry);
  if (full !== typed) console.error(printable(`dragoman: ${name} is ${full}.`));
  return full;
}

function withProvider(name: string, registry: Registry): string {
  if (own(registry.config.routes ?? {}, name)) return name;
  const [prefix = "", ...rest] = name.split("/");
  const model = rest.join("/");
  const slugs = providersCalled(prefix, registry).map(({ id }) => `${id}/${model}`);
  const listed = slugs.flatMap((slug) => asListed(slug, slugsOf(registry)) ?? []);
  // With no such provider, the preset's name gets the error that says what it needs.
  const preset = own(COMMON_NAMES, prefix.toLowerCase())?.[0];
  return onlyOne(name, listed.length > 0 ? listed : slugs) ?? (preset ? `${preset}/${model}` : name);
}

function fromBareName(name: string, registry: Registry): string {
  if (registry.tryResolve(name).length > 0) return name;
  const routes = Object.keys(registry.config.routes ?? {});
  const route = asListed(name, routes);
  if (route) return route;
  const wanted = name.toLowerCase();
  // Codex's own names mean what they mean in plain Codex, though a gateway may list them too.
  const atLogin = nameAtLogin(registry, wanted);
  if (atLogin !== wanted) return atLogin;
  const slugs = slugsOf(registry);
  const providers = providersCalled(name, registry);
  const models = slugs.filter((slug) => slug.toLowerCase().endsWith(`/${wanted}`));
  const found = onlyOne(name, providers.length > 0 ? providers.map((each) => usualModel(each, registry)) : models);
  if (found) return found;

  const preset = own(COMMON_NAMES, wanted)?.[0] ?? (own(registry.sources.presets, wanted) && wanted);
  const alike = wanted ? slugs.filter((slug) => slug.toLowerCase().includes(wanted)) : [];
  const advice = preset ? ` Run \`dragoman add ${wanted}\` to set up ${preset}.` : "";
  if (alike.length > 0) throw new SetupError(`No model is called ${name}.${advice} These come close:${listOf(alike)}`);
  const known = [...routes, ...registry.providers.keys(), ...slugs.map((slug) => slug.split("/").at(-1) ?? slug)];
  const hint = advice || didYouMean(name, known);
  if (hint) throw new SetupError(`No model is called ${name}.${hint}`);
  return name;
}

/** A provider's own id wins over what the word means to others. */
function providersCalled(name: string, { providers, sources }: Registry): Provider[] {
  const exact = providers.get(name.toLowerCase());
  if (exact) return [exact];
  const presets = (own(COMMON_NAMES, name.toLowerCase()) ?? []).flatMap((id) => own(sources.presets, id) ?? []);
  return [...providers.values()].filter(({ preset, isUsable }) => isUsable && preset && presets.includes(preset));
}

/** The default model if it is this provider's, else its first in the picker. */
function usualModel({ id, isUsable }: Provider, registry: Registry): string {
  // This throws the error that names the missing key.
  if (!isUsable) registry.resolve(`${id}/MODEL`);
  const shown = registry.picks.filter(({ isHidden }) => !isHidden).map(({ slug }) => slug);
  const model = [registry.config.default_model, ...shown].find((slug) => slug?.toLowerCase().startsWith(`${id}/`));
  if (!model) throw new SetupError(`${id} lists no models. Name one, as in ${id}/MODEL.`);
  return model;
}

function slugsOf({ picks }: Registry): string[] {
  return picks.map(({ slug }) => slug).filter((slug) => slug.includes("/"));
}

/** Only the user can say which of several providers gets the prompts and the bill. */
function onlyOne(name: string, slugs: readonly string[]): string | undefined {
  if (slugs.length > 1) throw new SetupError(`${name} could be any of these. Name one in full:${listOf(slugs)}`);
  return slugs[0];
}

function listOf(slugs: readonly string[]): string {
  const more = slugs.length > MOST_LISTED ? ["and more, which `dragoman models` lists"] : [];
  return [...slugs.slice(0, MOST_LISTED), ...more].map((line) => `\n  ${line}`).join("");
}
