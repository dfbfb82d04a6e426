import { expect, test } from "vitest";
import { PRESETS } from "../../packages/core/src";
import { HOST_QUIRKS, QUIRKS, REQUEST_QUIRKS, WIRE_QUIRKS } from "../../packages/core/src/model/quirks";
import { code, table, withGenerated } from "./markdown";

const codes = (texts) => texts.map(code).join(", ");

const presetTable = (isListed) =>
  table(
    ["Id", "Provider", "Wire", "Base URL", "Key variable", "Note"],
    Object.entries(PRESETS)
      .filter(([, preset]) => isListed(preset))
      .map(([id, preset]) => [
        code(id),
        preset.name,
        code(preset.settings.wire),
        [preset.baseUrl, preset.formerUrl].filter(Boolean).map(code).join(" or "),
        codes(preset.keyVariables) || "none",
        preset.note ?? "",
      ]),
  );

/** Presets for which `describe` gives the same text share a row. */
function sharedRows(title, describe) {
  const idsByText = new Map();
  for (const [id, preset] of Object.entries(PRESETS)) {
    const text = describe(preset);
    if (text) idsByText.set(text, [...(idsByText.get(text) ?? []), id]);
  }
  return table(
    ["Preset", title],
    [...idsByText].map(([text, ids]) => [codes(ids), text]),
  );
}

const settingsOf = ({ settings: { wire: _, ...settings } }) =>
  codes(Object.entries(settings).map(([key, value]) => `${key} = ${JSON.stringify(value)}`));

const quirkTables = (groups, titleOf) =>
  Object.entries(groups)
    .map(([group, quirks]) => {
      const rows = Object.entries(quirks).map(([name, spec]) => [
        code(name),
        code(JSON.stringify(spec.default)),
        spec.about,
      ]);
      return `### ${titleOf(group)}\n\n${table(["Quirk", "Default", "Meaning"], rows)}`;
    })
    .join("\n\n");

test("docs/reference/presets.md has the presets and quirks as the code has them", async () => {
  const page = withGenerated("docs/reference/presets.md", {
    presets: presetTable((preset) => !preset.needsNaming),
    "named presets": presetTable((preset) => preset.needsNaming),
    "best models": sharedRows("Best models", ({ models = [] }) => codes(models)),
    quirks: quirkTables({ ...HOST_QUIRKS, ...REQUEST_QUIRKS }, (group) => group[0].toUpperCase() + group.slice(1)),
    "wire quirks": quirkTables(WIRE_QUIRKS, (wire) => `Only on the ${code(wire)} wire`),
    settings: sharedRows("Settings", settingsOf),
  });
  await expect(page).toMatchFileSnapshot("../../docs/reference/presets.md");
});

test("a quirk's description names each of its values, since the page lists them nowhere else", () => {
  const unnamed = Object.entries(QUIRKS).flatMap(([name, { values = [], about }]) =>
    values.filter((value) => !about.includes(code(value))).map((value) => `${name} = ${value}`),
  );
  expect(unnamed).toEqual([]);
});
