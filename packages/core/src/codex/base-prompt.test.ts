import { expect, test } from "vitest";
import { PATCH_DESCRIPTION } from "../tools/shapes/patch";
import { basePrompt } from "./base-prompt";

test.each(["shell", "code"])("in %s mode, the prompt holds whichever shell and shell tool Codex has", (tool_mode) => {
  const prompt = basePrompt({ tool_mode, wire: "chat" });
  expect(prompt).not.toMatch(/exec_command|shell_command|write_stdin/);
  expect(prompt).toContain("for the shell that <environment_context> names");
});

test("the prompt holds whichever editing tools the model has, and the patch tool tells the truth about matching", () => {
  expect(basePrompt({ tool_mode: "shell", wire: "chat" })).not.toMatch(/patch|hunk/);
  expect(PATCH_DESCRIPTION).toContain("only the first match");
});
