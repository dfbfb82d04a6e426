import type { ProxyFacts } from "@dragoman/proxy/traces";
import type { JSX } from "preact";
import { useLive } from "./use-live";

/** What holds for the whole proxy, above every view. */
export function Notices({ isUsage }: { isUsage: boolean }): JSX.Element {
  const { replica, configError } = useLive<ProxyFacts>("proxy") ?? {};
  return (
    <aside class="notices" aria-label="This proxy">
      {configError && (
        <div role="alert" class="callout bad">
          <h2>The config could not be loaded</h2>
          <pre>{configError}</pre>
        </div>
      )}
      {replica && (
        <p class="faint">
          This page covers the proxy at <strong>{replica}</strong>
          {isUsage ? ", and those that share its home" : " alone"}. For another replica, run{" "}
          <code>dragoman inspect</code> on its machine.
        </p>
      )}
    </aside>
  );
}
