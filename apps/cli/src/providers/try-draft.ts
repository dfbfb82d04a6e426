import type { JsonObject } from "@dragoman/core";
import { type Probe, type Provider, probeProvider, SetupError } from "@dragoman/proxy";
import { detectWire } from "./detect-wire";
import type { Draft } from "./draft-provider";
import { accessAdvice, RefusedKey } from "./refused-key";

/** Fills in the draft's wire if it has none. Throws unless the provider works, or may once it is up. */
export async function tryDraft(
  draft: Draft,
  providerOf: (table: JsonObject) => Provider,
  env: NodeJS.ProcessEnv,
): Promise<Probe> {
  const provider = providerOf(draft.table);
  if (provider.usesLogin) return { verdict: "ok", detail: "" };
  const probe =
    draft.places.length > 0
      ? await detectWire(draft.places, (place) => providerOf({ ...draft.table, ...place }), env)
      : { ...(await probeProvider(provider, env)), place: undefined };
  Object.assign(draft.table, probe.place);
  const isWireKnown = new Set(draft.places.map(({ wire }) => wire)).size <= 1;
  if (probe.verdict === "no_key")
    throw new SetupError(`The key command of ${provider.id} gave no key (${probe.detail}). Nothing was saved.`);
  if (probe.verdict === "bad_key") {
    const what = provider.key || provider.keyCommand ? "refused the key" : "wants a key";
    throw new RefusedKey(`${provider.baseUrl.host} ${what} (${probe.detail}).`, provider.preset?.note);
  }
  if (probe.verdict === "forbidden") {
    const denial = `${provider.baseUrl.host} denied access (${probe.detail}). Nothing was saved. ${accessAdvice(provider)}`;
    throw new SetupError([denial, provider.preset?.note].filter(Boolean).join("\n"));
  }
  if (probe.verdict === "ok" || probe.verdict === "no_credit" || isWireKnown) return probe;
  const what = probe.verdict === "unreachable" ? "cannot be reached" : "has no endpoint that Dragoman knows";
  throw new SetupError(
    `${provider.baseUrl.host} ${what} (${probe.detail}). Check the URL, or name its wire with --wire.`,
  );
}
