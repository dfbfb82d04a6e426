import { PRESETS } from "@dragoman/core";
import { expect, test } from "vitest";
import { createProvider } from "./find-providers";

const gateway = { preset: "deepseek", base_url: "https://gateway.example.com/v1" };

test.each([
  ["the vendor itself", "deepseek", {}, ["variable", "variable"]],
  ["the vendor at another address", "deepseek", { base_url: gateway.base_url }, ["variable", "stored"]],
  ["a second account", "work", { preset: "deepseek" }, ["variable", "stored"]],
  ["a gateway that takes the preset", "work", gateway, [undefined, "stored"]],
  ["a gateway that names the variable", "work", { ...gateway, env_key: "DEEPSEEK_API_KEY" }, ["variable", "variable"]],
])("the key for %s, without and with a stored one", (_, id, table, expected) => {
  const sources = { config: {}, env: { DEEPSEEK_API_KEY: "variable" }, presets: PRESETS };
  const keyWith = (keys, more) => createProvider(id, table, "config", { ...sources, keys: new Map(keys), ...more }).key;
  expect([keyWith([]), keyWith([[id, "stored"]])]).toEqual(expected);
  expect(keyWith([[id, "stored"]], { storedKeysWin: true })).toBe("stored");
});
