import { expect, test } from "vitest";
import { offeredModels } from "./ask-for-model";

const picks = [{ slug: "a/new" }, { slug: "a/usual" }, { slug: "a/old", isHidden: true }];

test.each([
  [undefined, ["a/new", "a/usual"]],
  ["a/usual", ["a/usual", "a/new"]],
  ["a/old", ["a/old", "a/new", "a/usual"]],
])("the default, %s, is offered first", (defaultModel, expected) => {
  expect(offeredModels({ picks, defaultModel })).toEqual(expected);
});
