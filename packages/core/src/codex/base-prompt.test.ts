import { expect, test } from "vitest";
import { basePrompt } from "./base-prompt";

test.each(["shell", "code"])("in %s mode, the prompt holds whichever shell and shell tool Codex has", (tool_mode) => {
  const prompt = basePrompt({ tool_mode, wire: "chat" });
  expect(prompt).not.toMatch(/exec_command|shell_command|write_stdin/);
  expect(prompt).toContain("for the shell that <environment_context> names");
});
