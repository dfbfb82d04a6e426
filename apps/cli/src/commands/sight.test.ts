import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CODEX_VERSIONS, PIXEL_PNG } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { createDesktop } from "../install/testing/desktop";

const ADVICE = /Dragoman › This model cannot see images.*roles\.vision/;

async function startBlind(version, way, more = "") {
  const desktop = await createDesktop(version);
  const { ourConfig, provider, workspace } = desktop;
  writeFileSync(ourConfig, readFileSync(ourConfig, "utf8").replaceAll("images = true", "images = false"));
  appendFileSync(ourConfig, more);
  writeFileSync(join(workspace, "shot.png"), PIXEL_PNG, "base64");
  provider.play((_view, { body }) => ({ text: body.model === "eyes" ? "A red dot." : "Done." }));
  if (way === "install") await desktop.install();
  return { ...desktop, say: way === "install" ? desktop.codex : desktop.exec };
}

describe.each(
  CODEX_VERSIONS.flatMap((version) => [
    [version, "codex"],
    [version, "install"],
  ]),
)("Codex %s under dragoman %s", (version, way) => {
  test("an attached image is described once, also after a restart, and counted under its role", async () => {
    const { say, run, asked, provider } = await startBlind(version, way, '\n[roles]\nvision = "fake-responses/eyes"');
    expect((await say("Look.", "-i", "shot.png")).stdout).toBe("Done.\n");
    await run("stop");
    await say("resume", "--last", "Again.");

    expect(asked()).toEqual(["fake-responses/eyes", "fake-chat/scripted", "fake-chat/scripted"]);
    expect(provider.requests[2].raw).toContain("A red dot.");
    await run("stop");
    expect((await run("usage", "--by", "agent")).stdout).toMatch(/vision\s+1\s/);
  });

  test("with no describer, the user is told how to name one at the first image only", async () => {
    const { say, asked, provider } = await startBlind(version, way);
    expect((await say("Hello.")).stderr).not.toMatch(ADVICE);
    const first = await say("resume", "--last", "Look.", "-i", "shot.png");
    expect(first).toMatchObject({ stdout: "Done.\n", stderr: expect.stringMatching(ADVICE) });
    expect((await say("resume", "--last", "Again.", "-i", "shot.png")).stderr).not.toMatch(ADVICE);

    expect(new Set(asked())).toEqual(new Set(["fake-chat/scripted"]));
    expect(provider.requests.at(-1).raw).not.toMatch(ADVICE);
  });
});

test.each([
  [
    '\n[roles]\nvision = "fake-responses/eyes"',
    /✓ Sight +fake-responses\/eyes describes images for fake-chat\/scripted/,
  ],
  ["", /Sight +fake-chat\/scripted cannot see images.*Fix: Set roles\.vision/s],
])("doctor says which model describes (%#)", async (more, finding) => {
  const { run } = await startBlind(undefined, "codex", more);
  expect((await run("doctor")).stdout).toMatch(finding);
});
