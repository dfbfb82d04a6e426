import { expect, test } from "vitest";
import { nearestName } from "./nearest-name";

test.each([
  ["depseek", "deepseek"],
  ["GORQ", "groq"],
  ["baseurl", "base_url"],
  ["claude", undefined],
  ["ai", undefined],
  ["", undefined],
])("%s is near %s", (typed, meant) => {
  expect(nearestName(typed, ["azure", "deepseek", "groq", "xai", "base_url"])).toBe(meant);
});
