import type { ProviderHealth } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { getJson, useLoaded } from "./api";
import { Badge, count, duration, Empty, Table } from "./parts";

export function Providers({ version }: { version: number }): JSX.Element {
  const { value: providers } = useLoaded(() => getJson<ProviderHealth[]>("providers"), version);
  const rows = providers?.map((provider) => [
    <strong key="id">{provider.id}</strong>,
    <Health key="health" {...provider} />,
    `${provider.host} (${provider.wire})`,
    provider.listError ? `${provider.models} (the list failed: ${provider.listError})` : count(provider.models),
    `${provider.failures} of ${provider.requests}`,
    provider.medianFirstTokenMs === undefined ? "" : duration(provider.medianFirstTokenMs),
    provider.lastError && (
      <a key="error" href={`#/turns/${provider.lastError.id}`}>
        {provider.lastError.message}
      </a>
    ),
  ]);
  return (
    <main class="page">
      <h1>Providers</h1>
      {rows?.length === 0 && (
        <Empty title="No provider is set up">
          <p>
            Run <code>dragoman add</code>. It appears here at once.
          </p>
        </Empty>
      )}
      {rows && rows.length > 0 && (
        <>
          <p class="faint">
            Health is judged by this proxy's recent turns. <code>dragoman doctor</code> tries each provider now.
          </p>
          <Table
            head={["Provider", "Health", "Address", "Models", "Failed", "Median first token", "Last error"]}
            rows={rows}
          />
        </>
      )}
    </main>
  );
}

function Health({ hasKey, requests, isFailing }: ProviderHealth): JSX.Element {
  if (!hasKey) return <Badge tone="warn">no key</Badge>;
  if (requests === 0) return <Badge tone="plain">not used yet</Badge>;
  return <Badge tone={isFailing ? "bad" : "good"}>{isFailing ? "failing" : "healthy"}</Badge>;
}
