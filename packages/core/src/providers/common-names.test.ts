import { expect, test } from "vitest";
import { COMMON_NAMES } from "./common-names";
import { PRESETS } from "./presets";

test("every common name leads to presets, and hides none", () => {
  expect(
    Object.values(COMMON_NAMES)
      .flat()
      .filter((id) => !(id in PRESETS)),
  ).toEqual([]);
  expect(Object.keys(COMMON_NAMES).filter((name) => name in PRESETS)).toEqual([]);
});
