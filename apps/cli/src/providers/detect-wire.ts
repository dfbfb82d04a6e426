import type { WireName } from "@dragoman/core";
import { guessBasePaths, guessWires } from "@dragoman/core/internal";
import { bearsSignature, type Probe, type Provider, probeProvider } from "@dragoman/proxy";

export interface Place {
  base_url: string;
  wire: WireName;
}

/** Every reading of a URL, the likeliest first. People leave off `/v1`, and paste whole endpoints. */
export function readingsOf(typed: URL, base: URL, wire: WireName | undefined): Place[] {
  const wires = wire ? [wire] : guessWires(typed.pathname);
  const folder = base.pathname.replace(/\/$/, "");
  return wires.flatMap((each) =>
    guessBasePaths(folder, each).map((path) => ({ base_url: `${base.origin}${path}${base.search}`, wire: each })),
  );
}

/** The reading that is the host's own protocol, else the first that answers, else the most telling failure. */
export async function detectWire(
  places: Place[],
  providerAt: (place: Place) => Provider,
  env: NodeJS.ProcessEnv,
): Promise<Probe & { place: Place | undefined }> {
  for (const place of places) {
    if (await bearsSignature(providerAt(place), env)) return { verdict: "ok", detail: "", place };
  }
  let failure: Probe = { verdict: "not_found", detail: "" };
  for (const place of places) {
    const probe = await probeProvider(providerAt(place), env);
    if (probe.verdict === "ok" || probe.verdict === "no_credit") return { ...probe, place };
    if (probe.verdict === "no_key") return { ...probe, place: undefined };
    // A gateway may answer 403 on every path but its own, so a refused key tells more.
    const isKept = failure.verdict === "bad_key" || (failure.verdict === "forbidden" && probe.verdict !== "bad_key");
    if (!isKept) failure = probe;
    if (probe.verdict === "unreachable") break;
  }
  return { ...failure, place: undefined };
}
