import { expect, test } from "vitest";
import { ConfigEditor } from "../config/config-editor";
import { scratchFolder } from "../testing/machine";
import { draftProvider } from "./draft-provider";

test("a cloud's endpoint is added as its preset, unless it is given a name", () => {
  const editor = new ConfigEditor({ DRAGOMAN_HOME: scratchFolder() });
  const base_url = "https://mine.openai.azure.com/";
  expect(draftProvider(base_url, {}, editor)).toMatchObject({ name: "azure", table: { base_url }, places: [] });
  expect(draftProvider(base_url, { name: "mine" }, editor).places).not.toEqual([]);
});
