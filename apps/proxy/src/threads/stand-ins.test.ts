import { randomUUID } from "node:crypto";
import { readRequest, slugOf } from "@dragoman/core";
import { describe, expect, test } from "vitest";
import { describersFor } from "../providers/registry/describer";
import { brokenFallbacks } from "../providers/registry/fallbacks";
import { loadRegistry } from "../providers/registry/load-registry";
import { homeWith } from "../testing/home";
import { answer, switchTo, turnOn, writeMemory, writeRollout } from "../testing/rollouts";
import { ThreadRouter } from "./thread-router";

const THREAD = randomUUID();
const MEMORIES = "========= MEMORY_SUMMARY BEGINS =========\nHerons.";

/** `lines` are those of each provider's table. */
async function setUp(lines = {}, options = {}, top = "") {
  const tables = Object.entries({ a: "", b: "", c: "", chatgpt: "", keyless: 'env_key = "UNSET"', ...lines }).map(
    ([id, own]) => `[providers.${id}]\nbase_url = "http://127.0.0.1:1/${id}"\n${own}\n`,
  );
  const env = homeWith(`discover = false\n${top}\n${tables.join("")}[routes.pair]\nmodels = ["b/m", "c/m"]`);
  const registry = await loadRegistry({ env });
  const codexHome = env.DRAGOMAN_HOME;
  const router = new ThreadRouter({ codexHome, ...options });
  const request = (model, metadata = {}, headers = {}, input = "Go.") =>
    readRequest(JSON.stringify({ model, input }), {
      "thread-id": THREAD,
      "user-agent": "codex-tui/1",
      "x-codex-turn-metadata": JSON.stringify(metadata),
      ...headers,
    });
  const route = (...given) =>
    router.route(request(...given), registry, undefined).then(
      (targets) => targets.map(({ profile }) => slugOf(profile)),
      (error) => error.code,
    );
  return { registry, router, request, route, codexHome };
}

const fallsTo = (name) => `fallback = "${name}"`;

describe("a provider's fallback", () => {
  test.each([
    ["a model", { a: fallsTo("B/m") }, "a/x", ["a/x", "b/m"]],
    ["a route", { a: fallsTo("pair") }, "a/x", ["a/x", "b/m", "c/m"]],
    ["a circle", { a: fallsTo("b/m"), b: fallsTo("c/m"), c: fallsTo("a/x") }, "a/x", ["a/x", "b/m", "c/m"]],
    ["its own model", { a: fallsTo("a/cheap") }, "a/x", ["a/x", "a/cheap"]],
    ["after a route's own", { b: fallsTo("a/x") }, "pair", ["b/m", "c/m", "a/x"]],
    ["a bare name", { a: fallsTo("gpt-5.5") }, "a/x", ["a/x", "chatgpt/gpt-5.5"]],
  ])("may be %s", async (_, lines, model, asked) => {
    expect(await (await setUp(lines)).route(model)).toEqual(asked);
  });

  test.each([
    ["depseek/m", "does not know this model"],
    ["keyless/m", "UNSET is not set"],
    ["c/m", "needs at least"],
  ])("%s stops nothing, and the user is told why it is of no use", async (name, why) => {
    const { route, registry } = await setUp({ a: fallsTo(name), c: "context_window = 2048" });
    expect(await route("a/x", {}, { originator: "codex" })).toEqual(["a/x"]);
    expect(brokenFallbacks(registry, registry.usableProviders)).toMatchObject([
      { detail: expect.stringContaining(why) },
    ]);
  });

  test("serves side jobs and sub-agents, which may not name its provider themselves", async () => {
    const { route } = await setUp({ a: fallsTo("b/m") });
    await route("a/x");
    const child = (job) => ({
      "thread-id": randomUUID(),
      "x-codex-parent-thread-id": THREAD,
      "x-openai-subagent": job,
    });
    expect(await route("codex-auto-review", {}, child("guardian"))).toEqual(["a/x", "b/m"]);
    expect(await route("a/y", {}, child("collab_spawn"))).toEqual(["a/y", "b/m"]);
    expect(await route("b/dear", {}, child("collab_spawn"))).toBe("subagent_not_allowed");
  });

  test("does not cost the provider its memories", async () => {
    const { router, request, registry, codexHome } = await setUp({ a: fallsTo("b/m") });
    const source = randomUUID();
    writeRollout(codexHome, source, [turnOn("a/x"), answer()], { model_provider: "dragoman" });
    writeMemory(codexHome, source);
    const input = [{ type: "message", role: "developer", content: [{ type: "input_text", text: MEMORIES }] }];
    const withheld = async (model) => {
      const asked = request(model, {}, {}, input);
      return router.withhold(asked, await router.route(asked, registry, undefined), registry, undefined);
    };
    expect(await withheld("a/x")).toBeUndefined();
    expect(await withheld("c/m")).toBeDefined();
  });

  test.each([true, false])("describes images only if it sees: %s", async (sees) => {
    const { registry } = await setUp({ a: fallsTo("b/m"), b: `images = ${sees}` }, {}, 'roles.vision = "a/eye"');
    expect(describersFor(registry, registry.resolve("c/m")[0])).toHaveLength(sees ? 2 : 1);
  });

  test("bounds the window in the catalog, and leaves the rest of OpenAI's entry", async () => {
    const loaded = (await setUp({ chatgpt: fallsTo("b/m"), b: "context_window = 50000" })).registry;
    const own = { slug: "gpt-5.5", context_window: 272_000, tool_mode: "code_mode_only", use_responses_lite: true };
    const registry = await loaded.withCodexModels(async () => [own]);
    const entry = registry.catalog(["chatgpt/gpt-5.5"]).models.find(({ slug }) => slug === "chatgpt/gpt-5.5");
    expect(entry).toMatchObject({
      ...own,
      slug: "chatgpt/gpt-5.5",
      context_window: 50_000,
      max_context_window: 50_000,
    });
    expect(registry.resolve("chatgpt/gpt-5.5")[0].profile.plain_agent_messages).toBe(true);
  });
});

describe("a summary that Codex asks of the earlier model", () => {
  const SUMMARY = { request_kind: "compaction", compaction: { reason: "model_downshift" } };
  const reopened = { mayBeUnchosen: () => true };
  const launched = { mayBeUnchosen: () => false, startModel: () => "b/m" };

  test.each([
    ["then goes to the model picked in /model", "a/x", [switchTo("b/m"), switchTo("b/m")], reopened, ["a/x", "b/m"]],
    ["then goes to the launch's model", "a/x", [], launched, ["a/x", "b/m"]],
    ["goes there at once if the earlier one has no key", "keyless/x", [switchTo("b/m")], {}, ["b/m"]],
    ["does not go to a model that Codex reopened it on", "a/x", [switchTo("b/m")], reopened, ["a/x"]],
    ["does not go to the model of a launch that did not name it", "a/x", [], { ...launched, ...reopened }, ["a/x"]],
  ])("%s", async (_, earlier, later, options, asked) => {
    const { route, codexHome } = await setUp({}, options);
    writeRollout(codexHome, THREAD, [turnOn(earlier), answer(), ...later], { model_provider: "dragoman" });
    expect(await route(earlier, SUMMARY)).toEqual(asked);
  });

  test("goes to the user's choice before any fallback, and a turn does not", async () => {
    const { route, codexHome } = await setUp({ a: fallsTo("c/m") });
    writeRollout(codexHome, THREAD, [turnOn("a/x"), answer(), switchTo("b/m")]);
    expect(await route("a/x", SUMMARY)).toEqual(["a/x", "b/m", "c/m"]);
    expect(await route("a/x")).toEqual(["a/x", "c/m"]);
  });
});
