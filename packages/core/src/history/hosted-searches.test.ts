import { assistantMessage, functionCall, functionOutput, userMessage, webSearchTool } from "@dragoman/fixtures";
import { describe, expect, test } from "vitest";
import { ask, events, TRANSLATED } from "../testing/ask";

const GO = userMessage("Go.");
const searched = (action) => ({ type: "web_search_call", status: "completed", action });
const HERONS = searched({ type: "search", query: "herons" });

describe.each(TRANSLATED)("on %s, an earlier hosted search", (wire) => {
  const shown = async (...input) => (await ask(wire, { input })).view;

  test.each([
    [[HERONS], /searched for "herons"/],
    [[searched({ query: "a", queries: ["a", "b\nc"] })], /search searched for "a"; searched for "b c"\./],
    [[searched({ type: "open_page", url: "https://a.test" }), HERONS], /opened "https:\/\/a.test"; searched/],
    [[searched({ url: "https://a.test", pattern: "weir" })], /looked for "weir" in/],
    [[{ ...HERONS, status: "failed" }], /"herons", and failed/],
  ])("is told after the reply, and not in the model's voice %#", async (searches, words) => {
    const { steps } = await shown(GO, ...searches, assistantMessage("Nine."), userMessage("More."));
    const reply = steps.findIndex(({ role }) => role === "assistant");
    expect([steps[reply].text, steps[reply + 1].text]).toEqual(["Nine.", expect.stringMatching(words)]);
  });

  test("joins the result of its reply's call, with no user's message in mid-turn", async () => {
    const { steps, results } = await shown(
      GO,
      HERONS,
      functionCall("a", "exec_command", {}),
      functionOutput("a", "ok"),
    );
    expect(results[0].text).toMatch(/^ok\s.*herons/);
    expect(steps.filter(({ role }) => role === "user").map(({ text }) => text)).toEqual(["Go."]);
  });

  test.each([[[HERONS]], [[assistantMessage("Nine."), HERONS]]])(
    "that ends a history keeps its place %#",
    async (end) => {
      const texts = ({ steps }) => steps.map(({ text }) => text).join("\n");
      const first = await ask(wire, { input: [GO, ...end] });
      const next = await shown(GO, ...end, ...first.items, userMessage("More."));
      expect(texts(first.view)).toMatch(/herons.*\s+Continue\.$/);
      expect(texts(next).startsWith(texts(first.view))).toBe(true);
    },
  );
});

test("a search that its provider gets back whole needs no line, until search is no longer offered", async () => {
  const parts = [{ toolCall: { id: "s" }, thoughtSignature: "S" }, { toolResponse: { id: "s" } }, { text: "Nine." }];
  const reply = { content: { parts }, finishReason: "STOP", groundingMetadata: { webSearchQueries: ["herons"] } };
  const options = { settings: { web_search: "indexed" }, isLenient: true };
  const { items } = await ask("gemini", { tools: [webSearchTool()] }, [events({ candidates: [reply] })], options);
  const sent = async (tools) =>
    (await ask("gemini", { tools, input: [GO, ...items, userMessage("More.")] }, undefined, options)).raw;
  expect(await sent([webSearchTool()])).not.toContain("herons");
  expect(await sent([])).toContain("herons");
});
