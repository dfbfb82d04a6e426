import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { newToken } from "@dragoman/proxy/home";
import { expect, test } from "vitest";
import { writeRecord } from "../running/records";
import { scratchFolder } from "../testing/machine";
import { tokenCommand } from "./token-command";

test("prints a record's token and nothing else", () => {
  const token = newToken();
  const record = writeRecord(join(scratchFolder(), "Zoë's home"), { kind: "launch", url: "http://127.0.0.1:1", token });
  const { command, args } = tokenCommand(record);
  expect(execFileSync(command, args, { encoding: "utf8" }).trim()).toBe(token);
});
