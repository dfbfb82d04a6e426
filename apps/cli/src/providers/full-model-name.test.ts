import { join } from "node:path";
import { FAKE_KEY_ENV } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { createMachine, write } from "../testing/machine";

async function machineWithNames() {
  const machine = await createMachine();
  const table = (id, more) =>
    `[providers.${id}]\nbase_url = "${machine.provider.baseUrl("chat")}"\nwire = "chat"\nenv_key = "${keyVariable}"\n${more}\n`;
  const keyVariable = Object.keys(FAKE_KEY_ENV)[0];
  write(
    join(machine.dragomanHome, "config.toml"),
    `discover = false\n${table("xai", 'models = { "grok-9" = {}, shared = {} }')}` +
      table("work", 'default_effort = "High"\nmodels = { "z-ai/GLM-5.3" = {}, shared = {} }'),
  );
  return machine;
}

test.each([
  [["-m", "Grok"], "xai/grok-9"],
  [["--model=grok/unlisted"], "xai/unlisted"],
  [["-mglm-5.3"], "work/z-ai/GLM-5.3"],
  [["-m", "XAI/Grok-9"], "xai/grok-9"],
  [["-c", "model=grok-9"], "xai/grok-9"],
])("%j is %s", async (args, slug) => {
  const machine = await machineWithNames();
  const run = await machine.exec(...args, "Say Grok");
  expect(run).toMatchObject({ code: 0, stderr: expect.stringContaining(` is ${slug}.`) });
  const [{ body }] = machine.provider.requests;
  expect([body.model, body.reasoning_effort === "high"]).toEqual([slug.replace(/^\w+\//, ""), slug.startsWith("work")]);
  expect(JSON.stringify(body.messages.at(-1))).toContain("Say Grok");
});

test.each([
  ["shared", /could be any of these.*xai\/shared.*work\/shared/s],
  ["claude", /dragoman add claude/],
  ["glm-5.4", /Did you mean "GLM-5.3"/],
  ["banana", /^(?!.*Did you mean).*providers: xai, work/s],
])("%s picks nothing", async (name, message) => {
  const machine = await machineWithNames();
  expect(await machine.exec("-m", name, "Go.")).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
  expect(machine.asked()).toEqual([]);
});
