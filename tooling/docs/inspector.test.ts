import { expect, test } from "vitest";
import { Metrics } from "../../apps/proxy/src/observe/traces/metrics";
import { code, table, withGenerated } from "./markdown";

test("docs/reference/inspector.md lists every metric", async () => {
  const rows = new Metrics(() => 0).registry
    .getMetricsAsArray()
    .map(({ name, type, labelNames, help }) => [code(name), type, labelNames.map(code).join(", "), help]);
  const metrics = table(["Metric", "Type", "Labels", "Measures"], rows);
  const page = withGenerated("docs/reference/inspector.md", { metrics });
  await expect(page).toMatchFileSnapshot("../../docs/reference/inspector.md");
});
