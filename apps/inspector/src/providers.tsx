import { type HealthState, localTime, type ProviderHealth } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { Badge, count, duration, Empty, Facts } from "./parts";
import { useLive } from "./use-live";

const TONES = {
  "no key": "warn",
  unknown: "plain",
  healthy: "good",
  recovered: "warn",
  "rate limited": "warn",
  failing: "bad",
} as const satisfies Record<HealthState, string>;

export function Providers(): JSX.Element {
  const providers = useLive<ProviderHealth[]>("providers");
  return (
    <main class="page">
      <h1>Providers</h1>
      {providers?.length === 0 && (
        <Empty title="No provider is set up">
          <p>
            Run <code>dragoman add</code>. It appears here at once.
          </p>
        </Empty>
      )}
      {providers && providers.length > 0 && (
        <p class="faint">
          Health is judged by this proxy's recent attempts, without those that were cancelled or that failed for what
          they held. <code>dragoman doctor</code> tries each provider now.
        </p>
      )}
      {providers?.map((provider) => (
        <Provider key={provider.id} {...provider} />
      ))}
    </main>
  );
}

function Provider(provider: ProviderHealth): JSX.Element {
  const { id, state, attempts, failures, rateLimits, medianFirstTokenMs, keyVariable, listError, lastError } = provider;
  const facts = {
    Address: `${provider.host} (${provider.wire})`,
    Models: count(provider.models),
    Failed: attempts > 0 && `${count(failures)} of ${count(attempts)}`,
    "Rate limits (429)": rateLimits > 0 && `${count(rateLimits)} of ${count(attempts)}`,
    "Median first token": medianFirstTokenMs !== undefined && duration(medianFirstTokenMs),
  };
  return (
    <section class="provider" aria-label={id}>
      <h2>
        {id} <Badge tone={TONES[state]}>{state}</Badge>
      </h2>
      <Facts facts={facts} />
      {keyVariable && (
        <p>
          <code>{keyVariable}</code> is not set. Run <code>dragoman add {id}</code>, or set it and start the proxy
          again.
        </p>
      )}
      {listError && <p>Its model list failed: {listError}</p>}
      {lastError && (
        <p>
          Last error, at <time>{localTime(lastError.at)}</time>:{" "}
          <a href={`#/turns/${lastError.id}`}>{lastError.message}</a>
        </p>
      )}
    </section>
  );
}
