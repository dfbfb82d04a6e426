import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createDesktop } from "../install/testing/desktop";
import { write } from "../testing/machine";

/** A machine whose providers have these presets' ids, and all lead to the fake. */
async function withPresets(...ids) {
  const desktop = await createDesktop();
  const url = desktop.provider.baseUrl("chat");
  const tables = ids.map((id) => `[providers.${id}]\nbase_url = "${url}"\nenv_key = "HERON_KEY"\nmodels.heron-9 = {}`);
  const readOurs = () => readFileSync(desktop.ourConfig, "utf8");
  write(desktop.ourConfig, [readOurs(), ...tables].join("\n"));
  return { ...desktop, readOurs };
}

test("remove takes a common name, unless it could mean two providers", async () => {
  const { run, readOurs } = await withPresets("xai", "zai", "zai-coding");
  expect((await run("remove", "Grok")).stdout).toContain("Removed xai");
  expect(await run("remove", "glm")).toMatchObject({ code: 1, stderr: expect.stringContaining("zai, zai-coding") });
  expect(readOurs().match(/(?<=providers\.)(xai|zai[\w-]*)/g)).toEqual(["zai", "zai-coding"]);
});

test("install writes the full name", async () => {
  const { run, env, readConfig } = await withPresets("xai");
  env.HERON_KEY = "made-up";
  const { code, stderr } = await run("install", "--yes", "--model", "Grok/Heron-9");
  expect([code, stderr]).toEqual([0, "dragoman: Grok/Heron-9 is xai/heron-9.\n"]);
  expect(readConfig()).toContain('model = "xai/heron-9"');
});

test("check says what a common name lacks, and spends nothing", async () => {
  const { run, provider } = await withPresets("xai");
  expect((await run("check", "grok/heron-9")).stderr).toMatch(/is xai\/heron-9[\s\S]*HERON_KEY is not set/);
  expect((await run("check", "claude")).stderr).toContain("Run `dragoman add claude` to set up anthropic");
  expect(provider.requests).toEqual([]);
});
