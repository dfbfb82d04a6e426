import { expect, test } from "vitest";
import { PRESETS, QUIRKS } from "../packages/core/src";

const code = (value) => `\`${typeof value === "string" ? value : JSON.stringify(value)}\``.replaceAll("|", "\\|");
const table = (head, rows) => [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
const settingsOf = ({ wire: _, ...settings }) =>
  Object.entries(settings).map(([key, value]) => code(`${key} = ${JSON.stringify(value)}`));

const presets = Object.entries(PRESETS).map(([id, preset]) => [
  code(id),
  preset.name,
  preset.settings.wire,
  code(preset.baseUrl),
  preset.keyVariables.map(code).join(", ") || "none",
  [preset.note, preset.formerUrl && `Also looked for at ${code(preset.formerUrl)}.`].filter(Boolean).join(" "),
]);
const settings = Object.entries(PRESETS).flatMap(([id, preset]) => [
  ...(settingsOf(preset.settings).length > 0 ? [[code(id), "all", settingsOf(preset.settings).join(", ")]] : []),
  ...(preset.rules ?? []).map((rule) => [
    code(id),
    code(rule.match.source),
    [rule.settings.wire && code(`wire = "${rule.settings.wire}"`), ...settingsOf(rule.settings)]
      .filter(Boolean)
      .join(", "),
  ]),
]);
const quirks = Object.entries(QUIRKS).map(([name, spec]) => [
  code(name),
  spec.values ? spec.values.map(code).join(", ") : code(JSON.stringify(spec.default)),
  spec.about,
]);

const page = `# Providers

<!-- Generated from the presets. Run \`npx vitest run tooling/docs-providers -u\` after changing one. -->

**Every fact on this page comes from documentation only**: the vendors' own pages and SDKs, or, for most URLs and for the
quirks of gateways, what other clients report. No live provider has been tested. Each preset is tested against a strict
fake of its wire. If a host refuses something that can be sent another way, Dragoman adapts, and the request's trace
gives the config line that makes the change permanent.

Sources disagree on MiniMax's key header. If it refuses a good key, set \`auth = "bearer"\`.

## Presets

A preset is in use when its key variable is set, when [the config](configuration.md) names it, or, for a local server,
while it answers. \`{NAME}\` in a URL is an environment variable.

${table(["Id", "Provider", "Wire", "Base URL", "Key variable", "Note"], presets)}

## What each preset sets

${table(["Id", "Models", "Settings"], settings)}

## Quirks

Any of these can be set for a provider or for one model. The first value is the default.

${table(["Setting", "Values", "Meaning"], quirks)}
`;

test("docs/providers.md is what the presets generate", async () => {
  await expect(page).toMatchFileSnapshot("../docs/providers.md");
});
