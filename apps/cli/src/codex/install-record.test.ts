import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadStored } from "@dragoman/fixtures";
import { replaceFiles } from "@dragoman/proxy/home";
import { expect, test } from "vitest";
import { scratchFolder, write } from "../testing/machine";
import { installRecordFile, readInstallRecord } from "./install-record";

function homeWith(text) {
  const env = { CODEX_HOME: scratchFolder() };
  const path = join(env.CODEX_HOME, "dragoman.install.json");
  write(path, text);
  return { env, path };
}

test("a stored record is written back byte for byte", async () => {
  const stored = loadStored("codex/dragoman.install.json");
  const { env, path } = homeWith(stored);
  replaceFiles([installRecordFile(env, readInstallRecord(env))]);
  expect(readFileSync(path, "utf8")).toBe(stored);
});

test("a damaged entry does not take the others with it", () => {
  const sound = { path: ["model"], before: "a", after: "b/c" };
  const { env } = homeWith(JSON.stringify({ version: 1, changes: [null, { path: 7 }, sound] }));
  expect(readInstallRecord(env)).toEqual([sound]);
});

test.each(["", "[]", '{"version":1,', '{"version":2,"changes":[]}'])("%j is no record", (text) => {
  expect(readInstallRecord(homeWith(text).env)).toBeUndefined();
});
