import { probeEngine, type Registry, type SearchBackEnd, type SearchEngine, searchFor } from "@dragoman/proxy";
import { type Finding, ok, problem, warning } from "./finding";

const AREA = "Search";
const ADVICE = "Add an engine with `dragoman add searxng`, `brave`, `tavily` or `exa`, or set roles.search.";

/** Says which back end serves each provider's models. */
export async function examineSearch(registry: Registry): Promise<Finding[]> {
  const { engine, config, picks, defaultModel } = registry;
  const served = new Map<string, string[]>();
  const seen = new Set<string>();
  for (const slug of [defaultModel ?? "", ...picks.map((pick) => pick.slug)]) {
    const targets = registry.tryResolve(slug);
    const id = targets[0]?.provider.id;
    if (!id || seen.has(id)) continue;
    seen.add(id);
    const text = describe(searchFor(registry, targets));
    served.set(text, [...(served.get(text) ?? []), id]);
  }
  const configured = searchFor(registry, []);
  if (served.size === 0 && configured) served.set(describe(configured), ["all models but OpenAI's"]);
  const findings = [...served].map(([text, ids]) => ok(AREA, `For ${ids.join(", ")}: ${text}`));
  const role = config.roles?.search;
  if (role && !configured) findings.push(warning(AREA, `roles.search names ${role}, which cannot search.`, ADVICE));
  return engine ? [...findings, ...(await examineEngine(engine, registry))] : findings;
}

function describe(backEnd: SearchBackEnd | undefined): string {
  if (!backEnd) return `no web search. ${ADVICE}`;
  const reader = backEnd.hasReader ? backEnd.name : "this machine";
  const pages = backEnd.readsPages ? `With live access, ${reader} reads pages.` : "Pages are not read.";
  return `${backEnd.name} searches${backEnd.needsLiveAccess ? ", but only with live access (--search)" : ""}. ${pages}`;
}

async function examineEngine(engine: SearchEngine, { env }: Registry): Promise<Finding[]> {
  const { id, name, key, keyVariables, isUsable } = engine;
  if (!isUsable)
    return [problem(AREA, `${name} has no key.`, `Run \`dragoman add ${id}\`, or set ${keyVariables[0]}.`)];
  // A search with a key costs money.
  const failure = key ? undefined : await probeEngine(engine, env);
  return failure ? [problem(AREA, failure.message, `Check that ${name} runs at ${engine.baseUrl.href}.`)] : [];
}
