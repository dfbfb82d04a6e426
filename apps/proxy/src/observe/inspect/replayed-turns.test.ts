import {
  addFilePatch,
  assistantMessage,
  customCall,
  customOutput,
  fakeModel,
  faults,
  shellModeTools,
  userMessage,
} from "@dragoman/fixtures";
import { describe, expect, test, vi } from "vitest";
import { call, post, turnBody } from "../../testing/post";
import { startProxied, TOKEN } from "../../testing/stack";
import { parseReport } from "../reports/parse-report";
import { matchesExpectation, replay } from "../reports/replay";
import { restoreEntry } from "../reports/restore-entry";
import { describeTrace } from "./describe-trace";

const latest = async (url) => JSON.parse((await call(`${url}/api/traces`)).raw).traces.at(-1);
const metadata = (fields) => ({ "thread-id": "thread-1", "x-codex-turn-metadata": JSON.stringify(fields) });

/** The latest turn as the page gets it, live and as a saved copy, and its report replayed. */
async function examine(url) {
  const { id } = await latest(url);
  const { trace, content } = JSON.parse((await call(`${url}/api/traces/${id}`)).raw);
  const { raw } = await call(`${url}/api/traces/${id}/report`);
  const report = parseReport(raw, "report");
  const replayed = await replay(report);
  expect([replayed.outcome, matchesExpectation(replayed, report)]).toEqual([trace.outcome, true]);
  const entry = await restoreEntry(id, raw, "report");
  return { trace, content, raw, replayed, copy: (await describeTrace(entry, [entry], undefined)).content };
}

describe.each(["chat", "anthropic", "native"])("%s", (wire) => {
  const fields = { model: fakeModel(wire), tools: shellModeTools() };

  test.for([
    ["before a reply", { handle() {} }, undefined],
    ["in mid-reply", faults.holdOpen({ text: "An opening." }), 200],
    ["in a wait", faults.httpError(429, "Slow.", { "retry-after": "20" }), 429],
  ])("a turn that is cancelled %s replays as cancelled", async ([, answer, status], context) => {
    const { url, provider } = await startProxied(context, { wire, script: () => answer });
    const hangUp = new AbortController();
    const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };
    fetch(`${url}/v1/responses`, { method: "POST", headers, body: turnBody(fields), signal: hangUp.signal }).catch(
      () => {},
    );
    const state = async () => [provider.requests.length, (await latest(url))?.attempts[0]?.status];
    await vi.waitFor(async () => expect(await state()).toEqual([1, status]), 20_000);
    hangUp.abort();
    await vi.waitFor(async () => expect((await latest(url)).outcome).toBe("cancelled"), 20_000);
    expect((await examine(url)).replayed.sent).toHaveLength(1);
  });

  test.for([
    ["thread_title", { title: "Sell the marzipan" }],
    ["system", { summary: "Sold the marzipan.", next_action: "Buy more marzipan." }],
  ])(
    "a %s errand is shown and replayed without tools, and its answer is not kept",
    async ([source, answer], context) => {
      const { url } = await startProxied(context, { wire, script: () => ({ text: JSON.stringify(answer) }) });
      const properties = Object.fromEntries(Object.keys(answer).map((key) => [key, { type: "string" }]));
      const schema = { type: "object", properties, required: Object.keys(answer), additionalProperties: false };
      const text = { format: { type: "json_schema", name: "answer", strict: true, schema } };
      await post(url, { ...fields, text }, metadata({ thread_source: source }));
      const { content, replayed, raw } = await examine(url);
      expect(new Set(content.tools.map(({ seenAs }) => seenAs))).toEqual(new Set([undefined]));
      expect(JSON.parse(replayed.sent[0].body).tools ?? []).toEqual([]);
      expect(raw + JSON.stringify(replayed.events)).not.toContain("marzipan");
    },
  );
});

test("a summary replays with its thread's tools and then without, and they are not shown as Codex's", async (context) => {
  const { url, provider } = await startProxied(context, { wire: "chat" });
  provider.play([{ text: "Done." }, faults.httpError(400, "prompt is too long"), { text: "A summary." }]);
  await post(url, { tools: shellModeTools() }, metadata({}));
  expect((await examine(url)).content.isRewritten).toBe(false);
  await post(url, { tools: [] }, metadata({ request_kind: "compaction" }));
  const { content, replayed } = await examine(url);
  expect(replayed.sent.map(({ body }) => "tools" in JSON.parse(body))).toEqual([true, false]);
  expect(content.isRewritten).toBe(true);
});

test.for([
  ["messages.1: bad", "messages[1]"],
  ["the message at index 1 with role 'assistant' must not be empty", "messages[1]"],
  ["litellm.BadRequestError: messages.1: bad", undefined],
  ["Cannot read: see messages[1] here", undefined],
])("after %j, a saved copy marks what the real turn did", async ([words, blamed], context) => {
  const { url } = await startProxied(context, { wire: "chat", script: () => faults.httpError(400, words) });
  await post(url, { input: [userMessage("see messages[1] here"), assistantMessage("Seen."), userMessage("More.")] });
  const { content, copy } = await examine(url);
  expect([content.blamed, copy.blamed]).toEqual([blamed, blamed]);
});

test("patches that differed are not replayed as a loop", async (context) => {
  const { url } = await startProxied(context, { wire: "chat", script: () => ({ text: "Done." }) });
  const patches = [..."abcdefgh"].flatMap((name) => [
    customCall(`call_${name}`, "apply_patch", addFilePatch(name, name)),
    customOutput(`call_${name}`, "Done."),
  ]);
  await post(url, { tools: shellModeTools(), input: [userMessage("Go."), ...patches] });
  const { trace, replayed } = await examine(url);
  expect([trace.notes, replayed.notes]).toEqual([[], []]);
});
