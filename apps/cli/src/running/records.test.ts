import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder, write } from "../testing/machine";
import { readRecords, recordsFolder, writeRecord } from "./records";

test("only whole records of this version are read", () => {
  const home = scratchFolder();
  const record = { kind: "serve", url: "http://127.0.0.1:1", token: "t", isOnDemand: true };
  const path = writeRecord(home, record);
  const flaws = [{ version: 2 }, { url: "nowhere" }, { token: null }, { pid: 0 }, { pid: -1 }, { kind: 7 }];
  const texts = ["", "null", ...flaws.map((flaw) => JSON.stringify({ version: 1, ...record, pid: 1, ...flaw }))];
  for (const [index, text] of texts.entries()) write(join(recordsFolder(home), `${index}.json`), text);
  expect([...readRecords(home)]).toEqual([[path, { ...record, pid: process.pid }]]);
});
