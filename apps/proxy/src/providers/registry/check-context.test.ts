import { expect, test } from "vitest";
import { call, post } from "../../testing/post";
import { startProxied } from "../../testing/stack";

const more = `
[providers.fake-chat.models.tiny]
context_window = 4096
[providers.fake-chat.models.small]
context_window = 16384
[providers.bare]
wire = "chat"
base_url = "http://127.0.0.1:9/v1"
[providers.bare.models.unknown]
[routes.mixed]
models = ["fake-chat/scripted", "fake-chat/small"]
`;

test("a switch to a context that is too small sends nothing, and other clients may still use it", async (context) => {
  const { url, provider } = await startProxied(context, { wire: "chat", more, script: [{ text: "Done." }] });
  const refused = await post(url, { model: "fake-chat/tiny" });
  expect(refused).toMatchObject({ status: 400, raw: expect.stringMatching(/4096 tokens.*context_too_small/) });
  expect(provider.requests).toEqual([]);
  expect((await post(url, { model: "fake-chat/tiny" }, { originator: "" })).raw).toContain("response.completed");
});

test("the picker says which contexts are small, or a guess", async (context) => {
  const { url } = await startProxied(context, { wire: "chat", more });
  const { models } = JSON.parse((await call(`${url}/v1/models?client_version=0.177.4`)).raw);
  expect(Object.fromEntries(models.map(({ slug, description }) => [slug, description]))).toEqual({
    "fake-chat/scripted": "200k context, images",
    "fake-chat/tiny": "Too small for Codex: 4k context",
    "fake-chat/small": "Small: 16k context",
    "bare/unknown": "128k context (a guess)",
    mixed: "Small: 16k context, fake-chat/scripted, then fake-chat/small",
  });
});
