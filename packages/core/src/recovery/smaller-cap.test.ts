import { userMessage } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { resolveProfile } from "../index";
import { PRESETS } from "../providers/presets";
import { ask, httpError, TRANSLATED } from "../testing/ask";

const capOf = ({ raw }) => Number(/"(?:max\w*tokens|num_predict)":(\d+)/i.exec(raw)[1]);
const UNLIMITED = { context_window: 1_000_000, max_output_tokens: 1_000_000 };
const OVERFLOW = httpError(400, "Your request exceeded model token limit: 1000000");
const takesUpTo = (most, refusal) => (_view, request) => (capOf(request) > most ? refusal : { text: "Done." });

test.each([
  ["a limit as large as the window", { facts: [UNLIMITED] }, {}, 131_072],
  ["a large limit", { facts: [{ ...UNLIMITED, max_output_tokens: 384_000 }] }, {}, 131_072],
  ["a small window", { facts: [{ context_window: 64_000, max_output_tokens: 60_000 }] }, {}, 32_000],
  ["a client's own cap", { facts: [UNLIMITED] }, { max_output_tokens: 500_000 }, 500_000],
  ["the user's own cap", { facts: [UNLIMITED], settings: [{ max_output_tokens: 300_000 }] }, {}, 300_000],
  ["Bedrock", { preset: PRESETS.bedrock, facts: [{ ...UNLIMITED, max_output_tokens: 128_000 }] }, {}, 64_000],
])("the cap for %s", async (_name, sources, fields, cap) => {
  const profile = resolveProfile("p", "claude-x", { ...sources, facts: [{ wire: "anthropic" }, ...sources.facts] });
  expect(capOf(await ask("anthropic", fields, undefined, { profiles: [profile] }))).toBe(cap);
});

test.each(TRANSLATED)("%s: a short thread gets smaller caps before it is too long", async (wire) => {
  const cured = await ask(wire, {}, takesUpTo(40_000, OVERFLOW), { settings: UNLIMITED });
  expect([cured.text, cured.sent.map(capOf)]).toEqual(["Done.", [131_072, 32_768]]);
  const lasting = await ask(wire, {}, () => OVERFLOW, { settings: UNLIMITED });
  expect([lasting.code, lasting.sent.map(capOf)]).toEqual(["context_overflow", [131_072, 32_768, 8192]]);
});

test.each([
  ["is nearly full", OVERFLOW, 3_300_000],
  ["is too long by itself", httpError(400, "prompt is too long: 210000 tokens > 200000 maximum"), 10],
])("a thread that %s overflows at once", async (_name, refusal, characters) => {
  const settings = UNLIMITED;
  const { code, sent } = await ask("chat", { input: [userMessage("x".repeat(characters))] }, () => refusal, {
    settings,
  });
  expect([code, sent.length]).toEqual(["context_overflow", 1]);
});

test.each([
  ["Too many tokens, please wait before trying again.", 32_768],
  ["Too large on tokens per min (TPM): Limit 42000, Requested 133072", 30_000],
  ["Too many requests per minute.", 131_072],
])("after the 429 %j the cap is %i", async (said, cap) => {
  const { sent } = await ask("chat", {}, [httpError(429, said), { text: "Done." }], { settings: UNLIMITED });
  expect(sent.map(capOf)).toEqual([131_072, cap]);
});
