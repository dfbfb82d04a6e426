import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { ENGINE_PRESETS } from "../../apps/proxy/src/providers/search-engine";
import { SEARCH_APIS } from "../../apps/proxy/src/services/search/apis";
import { PRESETS } from "../../packages/core/src";
import { code, table, withGenerated } from "./markdown";

const PAGE = fileURLToPath(new URL("../../docs/reference/search-and-images.md", import.meta.url));
const yesOrNo = (value) => (value ? "Yes" : "No");

/** A row for each preset that has cells. Presets with the same cells share a row. */
function presetRows(cellsOf) {
  const rows = new Map();
  for (const [id, preset] of Object.entries(PRESETS)) {
    const cells = cellsOf(preset);
    if (!cells) continue;
    const row = rows.get(cells.join()) ?? { ids: [], cells };
    row.ids.push(code(id));
    rows.set(cells.join(), row);
  }
  return [...rows.values()].map(({ ids, cells }) => [ids.join(", "), ...cells]);
}

function searchCells({ search, settings }) {
  if (search?.api) return ["The provider's search service", yesOrNo(SEARCH_APIS[search.api].read), "No"];
  const { wire, web_search = "none" } = { ...settings, ...search?.settings };
  if (!search && web_search === "none") return undefined;
  return [`The thread's model, on the ${code(wire)} wire`, "No", yesOrNo(web_search === "live")];
}

const engines = Object.entries(ENGINE_PRESETS).map(([id, { baseUrl, keyVariables }]) => [
  code(id),
  keyVariables.map(code).join(", ") || "None",
  baseUrl ? code(baseUrl) : "None: set `base_url`",
  yesOrNo(SEARCH_APIS[id].read),
]);

test("the page lists the presets that search, the engines and the describers", async () => {
  const page = withGenerated(PAGE, {
    providers: table(["Preset", "Searches through", "Has a page reader", "Needs live access"], presetRows(searchCells)),
    engines: table(["Engine", "Key variable", "Default address", "Has a page reader"], engines),
    describers: table(
      ["Preset", "Describer"],
      presetRows(({ describer }) => describer && [code(describer)]),
    ),
  });
  await expect(page).toMatchFileSnapshot(PAGE);
});
