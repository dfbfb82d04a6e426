import { asObjects, asString, type JsonObject } from "../json/values";

/** Codex's message: an introduction, the list with any roots of its paths, and a page of rules. */
const SKILLS =
  /^(\s*<skills_instructions>\n)## Skills\n.*\n(### [\s\S]*?\n)### How to use skills\n- Discovery:.*\n(?:[- ].*\n)*/;
/** A skill that is no file is read through tools which only Codex's rules explain. */
const NOT_A_FILE = /^- (?!`r\d+` = )(?!.*\(file: ).*$/m;

const RULES =
  "If the user names a skill, or the task fits its description, say that you use it, read all of its SKILL.md yourself, and follow it for this turn. Its paths start at its folder. Use its scripts and templates, and open only the other files that you need. If it is missing or fails, say so and go on.";

/** Says in a few lines how to use a skill. The list of skills stays as it is. */
export function shortenSkillRules(input: readonly JsonObject[]): JsonObject[] {
  return input.map((item) => {
    if (item.role !== "developer" || !Array.isArray(item.content)) return item;
    return { ...item, content: asObjects(item.content).map(shorten) };
  });
}

function shorten(part: JsonObject): JsonObject {
  const text = asString(part.text);
  const [known, tag, list = ""] = SKILLS.exec(text) ?? [];
  if (!known || NOT_A_FILE.test(list)) return part;
  const roots = list.startsWith("### Skill roots")
    ? " In a file's path, write out the root that r0 or the like stands for."
    : "";
  return { ...part, text: `${tag}${RULES}${roots}\n${list}${text.slice(known.length)}` };
}
