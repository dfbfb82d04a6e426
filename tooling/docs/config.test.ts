import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { marked } from "marked";
import { expect, test } from "vitest";
import { configSchema, SEARCH_ENGINES } from "../../apps/proxy/src/home/config/schema";
import { ENGINE_PRESETS } from "../../apps/proxy/src/providers/search-engine";
import { readLimits } from "../../apps/proxy/src/spending/limits";
import { PRESETS, QUIRKS, resolveProfile } from "../../packages/core/src";
import { EFFORTS, WIRE_NAMES } from "../../packages/core/src/model/profile";
import { code } from "./markdown";

const page = marked.lexer(readFileSync("docs/reference/config.md", "utf8"));

/** The cells of the first table after a heading. */
function rowsUnder(heading) {
  const start = page.findIndex(({ type, text }) => type === "heading" && text === heading);
  if (start < 0) throw new Error(`config.md has no heading "${heading}".`);
  const { rows } = page.slice(start).find(({ type }) => type === "table");
  return rows.map((row) => row.map(({ text }) => text));
}

const rowOf = (heading, key) => rowsUnder(heading).find(([name]) => name === code(key));

/** The keys of a table and their schemas, through any optional, record, list or pipe around it. */
const shapeOf = ({ def }) => def.shape ?? shapeOf(def.innerType ?? def.valueType ?? def.element ?? def.in);

const top = shapeOf(configSchema);
const provider = shapeOf(top.providers);
const model = shapeOf(provider.models);
const without = (shape, others) => Object.keys(shape).filter((key) => !(key in others));

test.each([
  ["Top level", Object.keys(top)],
  ["A provider", [...without(provider, model), "base_url"]],
  ["A model", without(model, QUIRKS)],
  ["Prices", Object.keys(shapeOf(model.price))],
  ["Routes", Object.keys(shapeOf(top.routes))],
  ["Roles", Object.keys(shapeOf(top.roles))],
  ["Limits", Object.keys(shapeOf(top.limits))],
  ["Search", Object.keys(shapeOf(top.search))],
])('"%s" lists the keys of the schema, and no others', (heading, keys) => {
  const listed = rowsUnder(heading).map(([name]) => /\w+/.exec(name)[0]);
  expect(listed.toSorted()).toEqual(keys.toSorted());
});

test.each([
  ["A model", "wire", WIRE_NAMES],
  ["A model", "efforts", EFFORTS],
  ["Search", "engine", SEARCH_ENGINES],
])('"%s" names every value of %s', (heading, key, values) => {
  const meaning = rowOf(heading, key).at(-1);
  expect(values.filter((value) => !meaning.includes(code(value)))).toEqual([]);
});

const unknownModel = resolveProfile("", "");

test.each([
  ...["wire", "context_window", "images", "efforts", "edit_tools", "tool_mode"].map((key) => [
    "A model",
    key,
    unknownModel[key],
  ]),
  ["Limits", "per_message", readLimits({}, {}).perMessage],
])('"%s" states the default of %s', (heading, key, value) => {
  expect(rowOf(heading, key)[1].replace(/["[\] ]/g, "")).toBe(code(String(value)));
});

test("the table of variables has each that the source reads by name, and those of clouds, servers and engines", () => {
  const inSource = ["apps/cli/src", "apps/proxy/src"]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => /(?<!\.test)\.ts$/.test(path) && !/\b(?:e2e|testing)\b/.test(path))
    .flatMap((path) => readFileSync(path, "utf8").match(/(?<=\benv\.)[A-Z]\w+/g) ?? []);
  const ofPresets = Object.values(PRESETS).flatMap(({ cloud, hostVariable }) => [
    hostVariable,
    cloud?.signIn.account?.variable,
    ...Object.entries(cloud?.parts ?? {}).flatMap(([name, { variables = [] }]) => [name, ...variables]),
  ]);
  const ofEngines = Object.values(ENGINE_PRESETS).flatMap(({ keyVariables }) => keyVariables);
  const listed = rowsUnder("Environment variables")
    .map(([names]) => names)
    .join();
  expect(inSource).toContain("DRAGOMAN_HOME");
  expect([...inSource, ...ofPresets, ...ofEngines].filter((name) => name && !listed.includes(code(name)))).toEqual([]);
});
