import { join } from "node:path";
import { CODEX_VERSIONS } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { CHAT, createMachine, RESPONSES, write } from "../testing/machine";

test.each(CODEX_VERSIONS)("merged memories reach only the provider that they come from (Codex %s)", async (version) => {
  const machine = await createMachine(version);
  const { stdout } = await machine.exec("--json", "-m", RESPONSES, "Private words.");
  const { thread_id: id } = JSON.parse(stdout.split("\n")[0]);
  for (const folder of ["memories", "memories_v2"]) {
    write(join(machine.home, folder, "memory_summary.md"), `v1\nLikes herons (thread_id=${id}).\n`);
  }
  for (const model of [CHAT, RESPONSES]) await machine.exec("--enable", "memories", "-m", model, "Go on.");
  const readers = machine.provider.requests.filter(({ raw }) => raw.includes("Likes herons"));
  expect(new Set(readers.map(({ wire }) => wire))).toEqual(new Set(["responses"]));
  expect(machine.asked()).toContain(CHAT);
});
