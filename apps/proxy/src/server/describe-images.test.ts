import { resolveProfile } from "@dragoman/core";
import { hashImage } from "@dragoman/core/internal";
import { codexRequest, inputImage, loadDescribedThread, userMessage } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { createReport } from "../observe/reports/create-report";
import { replay } from "../observe/reports/replay";
import { post } from "../testing/post";
import { startProxied } from "../testing/stack";

const input = [userMessage("What is this?", inputImage())];
const BLIND = { wire: "chat", dragoman: { model: { images: false } } };

test("a describer that does not answer in time gives way to its route's next", async (context) => {
  const more = `[providers.fake-chat.models.slow]\nstall_timeout_seconds = 1
[routes.eyes]\nmodels = ["fake-chat/slow", "fake-chat/quick"]\n[roles]\nvision = "eyes"`;
  const script = (_view, { body }) => (body.model === "slow" ? new Promise(() => {}) : { text: `From ${body.model}.` });
  const { url, provider } = await startProxied(context, { ...BLIND, script, more });
  const { headers } = await post(url, { input });

  expect(provider.requests.at(-1).raw).toContain("From quick.");
  expect(headers["x-reasoning-included"]).toBe("true");
});

test("a description that Codex did not keep is remembered for its own thread", async (context) => {
  const more = '[roles]\nvision = "fake-chat/eyes"';
  const { url, provider } = await startProxied(context, { ...BLIND, script: () => ({ text: "A dot." }), more });
  for (const thread of ["a", "a", "b"]) await post(url, { input }, { "thread-id": thread });
  expect(provider.requests.map(({ body }) => body.model)).toEqual(["eyes", "scripted", "scripted", "eyes", "scripted"]);
});

test("a report holds no description and no hash of an image, and replays", async () => {
  const request = Buffer.from(JSON.stringify(codexRequest({ input: loadDescribedThread() })));
  const bodies = { request, headers: {}, profiles: [resolveProfile("p", "m")], exchanges: [] };
  const report = await createReport({ attempts: [], outcome: "failed" }, bodies);

  expect(JSON.stringify(report)).not.toMatch(/red dot|caf|overloaded;/);
  expect(JSON.stringify(report)).not.toContain(hashImage("https://example.org/chart.png"));
  expect((await replay(report)).sent[0].body).toMatch(/<image_description>\\n\[32 characters\]/);
});
