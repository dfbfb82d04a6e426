import type { WireName } from "@dragoman/core";
import { type Probe, type Provider, probeProvider } from "@dragoman/proxy";

export interface Place {
  base_url: string;
  wire: WireName;
}

/** Chat comes first: where a host has several wires, that is the one that it gets right. */
const WIRES: WireName[] = ["chat", "responses", "anthropic", "gemini"];
const ENDINGS: [RegExp, WireName][] = [
  [/\/chat\/completions\/*$/i, "chat"],
  [/\/responses\/*$/i, "responses"],
  [/\/(?:messages|anthropic(?:\/v1)?)\/*$/i, "anthropic"],
  [/(?:generateContent|\/v1beta\/*)$/i, "gemini"],
];

/** Every reading of a URL, the likeliest first. People leave off `/v1`, and paste whole endpoints. */
export function readingsOf(typed: URL, base: URL, wire: WireName | undefined): Place[] {
  const hinted = ENDINGS.find(([ending]) => ending.test(typed.pathname))?.[1];
  const wires = wire ? [wire] : [...new Set([hinted ?? [], ...WIRES].flat())];
  const folder = `${base.origin}${base.pathname.replace(/\/$/, "")}`;
  return wires.flatMap((each) => {
    const isVersioned = each === "anthropic" || /\/v\d\w*(?:\/|$)/.test(base.pathname);
    const versions = isVersioned ? [""] : [each === "gemini" ? "/v1beta" : "/v1", ""];
    return versions.map((version) => ({ base_url: `${folder}${version}${base.search}`, wire: each }));
  });
}

/** The first reading that answers, else the most telling failure. */
export async function detectWire(
  places: Place[],
  providerAt: (place: Place) => Provider,
  env: NodeJS.ProcessEnv,
): Promise<Probe & { place: Place | undefined }> {
  let failure: Probe = { verdict: "not_found", detail: "" };
  for (const place of places) {
    const probe = await probeProvider(providerAt(place), env);
    if (probe.verdict === "ok") return { ...probe, place };
    if (failure.verdict !== "bad_key") failure = probe;
    if (probe.verdict === "unreachable") break;
  }
  return { ...failure, place: undefined };
}
