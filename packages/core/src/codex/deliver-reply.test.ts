import { shellModeTools } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { ask, TRANSLATED } from "../testing/ask";

const calls = [{ name: "exec_command", arguments: { cmd: "ls" } }];

describe.each(TRANSLATED)("%s", (wire) => {
  test.each([
    ["ends the turn", { text: "So." }, "final_answer"],
    ["ends it after signed reasoning", { reasoning: "Hm.", text: "So." }, "final_answer"],
    ["comes before a call", { text: "So.", calls }, undefined],
    ["is cut off", { text: "So.", stop: "length" }, undefined],
  ])("the phase of a message that %s", async (_, answer, phase) => {
    const { items } = await ask(wire, { tools: shellModeTools() }, [answer]);
    expect(items.filter(({ type }) => type === "message").map((item) => item.phase)).toEqual([phase]);
  });
});
