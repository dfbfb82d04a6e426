import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readConfigFile } from "../codex/config-files";
import { scratchFolder, write } from "../testing/machine";
import { updateProfile } from "./profile";

function profileFile(text?: string) {
  const path = join(scratchFolder(), "codex", "dragoman.config.toml");
  if (text !== undefined) write(path, text);
  return {
    path,
    text: () => readFileSync(path, "utf8"),
    settings: () => readConfigFile(path).settings,
    update: async (model: string) => updateProfile(readConfigFile(path), model),
    choose: (model: string) => write(path, readFileSync(path, "utf8").replace(/^model = .*/m, `model = "${model}"`)),
  };
}

test("is created with its folder, and not written again without a change", async () => {
  const profile = profileFile();
  await profile.update("a/one");
  const { ino } = statSync(profile.path);
  await profile.update("a/one");
  expect(profile.settings()).toEqual({ model_provider: "dragoman", model: "a/one" });
  expect(statSync(profile.path).ino).toBe(ino);
});

test("follows the default model until the user chooses one, even an earlier default", async () => {
  const profile = profileFile();
  await profile.update("a/one");
  await profile.update("a/two");
  expect(profile.settings().model).toBe("a/two");

  for (const choice of ["b/chosen", "a/two"]) {
    profile.choose(choice);
    await profile.update("a/three");
    expect(profile.settings().model).toBe(choice);
  }
});

const SAVED =
  '# mine\nmodel_reasoning_effort = "high" # keep\n\n[tui]\nscale = 1.0\n\n[projects."/a.b"]\ntrust_level = "trusted"\n';

test.each([
  ["plain", SAVED],
  ["a BOM and CRLF", `\uFEFF${SAVED.replaceAll("\n", "\r\n")}`],
  ["tables only", SAVED.slice(SAVED.indexOf("[tui]"))],
])("keeps what Codex and the user saved: %s", async (_, text) => {
  const profile = profileFile(text);
  const before = profile.settings();
  await profile.update("a/one");
  await profile.update("a/two");
  expect(profile.settings()).toEqual({ ...before, model_provider: "dragoman", model: "a/two" });
  for (const line of text.trim().split(/\r?\n/)) expect(profile.text()).toContain(line);
});

test("a broken file is named, not quoted, and left as it is", async () => {
  const text = 'a = 1\ntoken = "hunter2\n';
  const profile = profileFile(text);
  const error = await profile.update("a/one").catch((thrown) => thrown);
  expect(error.message).toContain(`${profile.path}, line 2`);
  expect(error.message).not.toContain("hunter2");
  expect(profile.text()).toBe(text);
});
