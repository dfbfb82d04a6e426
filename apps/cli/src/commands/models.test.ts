import { expect, test } from "vitest";
import { CHAT, createMachine, RESPONSES } from "../testing/machine";

test("lists models as a table, or filtered as JSON", async () => {
  const machine = await createMachine();
  expect((await machine.run("models")).stdout).toMatch(new RegExp(`${CHAT} \\(default\\) +200k +yes.*\n${RESPONSES}`));
  expect(JSON.parse((await machine.run("models", "RESP", "--json")).stdout)).toMatchObject([
    { model: RESPONSES, wire: "responses", context_window: 200_000, images: true },
  ]);
  expect((await machine.run("models", "nothing")).stdout).toContain("still works");
});
