import { expect, test } from "vitest";
import { shortenSkillRules } from "./skill-rules";

function shown(entry, role = "developer") {
  const text = `<skills_instructions>\n## Skills\nAbout them.\n### Available skills\n${entry}\n### How to use skills\n- Discovery: long.\n  1) Longer.\n</skills_instructions>`;
  return shortenSkillRules([{ role, content: [{ type: "input_text", text }] }])[0].content[0].text;
}

test("the rules are shortened, and the list stays", () => {
  const text = shown("- deploy: Ships it. (file: /s/SKILL.md)");
  expect(text).toMatch(/read all of its SKILL\.md.*- deploy: Ships it\. \(file: \/s\/SKILL\.md\)\n<\/skills_inst/s);
  expect(text).not.toContain("Longer.");
});

test("Codex's rules stay for a skill that is no file, and in the user's own words", () => {
  expect(shown("- deploy: Ships it. (orchestrator resource: skill://a)")).toContain("Longer.");
  expect(shown("- deploy: Ships it. (file: /s/SKILL.md)", "user")).toContain("Longer.");
});
