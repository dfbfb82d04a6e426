import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { callTool, fakeModel, faults, inOrder, PIXEL_PNG } from "@dragoman/fixtures";
import { expect } from "vitest";
import { CHILD_ANSWER, CHILD_TASK, DONE, isChild, parentAndChild, textOf, together } from "../testing/models";
import { TRANSLATED_WIRES, testWithCodex } from "../testing/pairings";
import { breaksIn, cachedBlocks, lostBlocks } from "../testing/prefix";

const NEWEST = { versions: ["0.177.4"] };
const thinking = (answer) => (view) => ({
  reasoning: "Hm.",
  ...(typeof answer === "function" ? answer(view) : answer),
});
const shell = (cmd) => callTool("exec_command", { cmd });
const script = (code) => callTool("exec", { input: code });
const inScript = (cmd) => script(`text(await tools.exec_command(${JSON.stringify({ cmd })}))`);
const look = callTool("view_image", { path: "pixel.png" });
const MODES = {
  shell: { run: shell, look },
  lite: { run: shell, look },
  "code-only": { run: inScript, look: script('image(await tools.view_image({ path: "pixel.png" }))') },
};

for (const [mode, { run, look }] of Object.entries(MODES)) {
  const wires = mode === "shell" ? [...TRANSLATED_WIRES, "native"] : TRANSLATED_WIRES;
  const scenario = { ...NEWEST, mode, wires, mcp: true };
  testWithCodex(`${mode}: loops, rejected calls, images and new turns only add`, scenario, async (stack) => {
    const { provider, codex, turn, wire } = stack;
    writeFileSync(join(codex.workspace, "pixel.png"), PIXEL_PNG, "base64");
    const same = run("echo same");
    const unknown = { calls: [{ name: "no_such_tool", id: "twice", arguments: {} }] };
    provider.play([same, same, same, same, unknown, unknown, look, DONE, together(same, look), DONE].map(thinking));
    await turn();
    await turn("Once more.");

    if (wire !== "native") expect(provider.requests.at(-1).raw).toContain("You have repeated");
    expect(breaksIn(provider.requests)).toEqual([]);
  });
}

testWithCodex("asking again costs only what was added to ask", NEWEST, async ({ provider, turn }) => {
  const written = {
    text: 'I will run it.\n<tool_call>{"name":"exec_command","arguments":{"cmd":"echo 2"}}</tool_call>',
  };
  provider.play([shell("echo 1"), { reasoning: "Only thought." }, shell("echo 1"), written, shell("echo 2"), DONE]);
  await turn();

  const [, asked, nudged, second, told, last] = provider.requests;
  const pairs = [
    [asked, nudged],
    [asked, second],
    [second, told],
    [second, last],
  ];
  expect(pairs.flatMap(([earlier, later]) => lostBlocks(earlier, later))).toEqual([]);
});

const blind = { ...NEWEST, dragoman: { model: { images: false } } };
for (const wire of TRANSLATED_WIRES) {
  const scenario = {
    ...blind,
    wires: [wire],
    more: `[roles]\nvision = "fake-${wire}/eyes"\n[providers.fake-${wire}.models.eyes]\nimages = true`,
  };
  testWithCodex("an image keeps its first description", scenario, async ({ provider, codex, turn }) => {
    writeFileSync(join(codex.workspace, "pixel.png"), PIXEL_PNG, "base64");
    const model = inOrder([look, look, DONE, DONE]);
    const describe = () => ({ text: `Dot number ${provider.requests.length}.` });
    provider.play((view, request) => (view.tools.length > 0 ? model(view, request) : describe()));
    await turn();
    await turn();

    const thread = provider.requests.filter(({ view }) => view.tools.length > 0);
    expect(thread.at(-1).raw).toContain("Dot number");
    expect(breaksIn(thread)).toEqual([]);
  });
}

testWithCodex("a cure changes the prompt once", NEWEST, async ({ provider, turn }) => {
  const refusal = faults.httpError(400, "Bad request.");
  provider.play([shell("echo 1"), refusal, shell("echo 2"), shell("echo 3"), DONE, DONE]);
  await turn();
  await turn();
  expect(breaksIn(provider.requests.slice(2))).toEqual([]);
});

const SEARCH_SETTINGS = { anthropic: { deferred_tools: true }, chat: { tool_messages: true }, native: {} };
for (const wire of [...TRANSLATED_WIRES, "native"]) {
  for (const mode of wire in SEARCH_SETTINGS ? ["shell-search", "lite-search-agents-v1"] : ["shell-search"]) {
    const scenario = { ...NEWEST, mode, mcp: true, wires: [wire], dragoman: { provider: SEARCH_SETTINGS[wire] } };
    testWithCodex(`${mode}: a search voids no more than the wire must`, scenario, async ({ provider, codex, turn }) => {
      const search = (query) => callTool("tool_search", { query, limit: 1 });
      const weather = callTool("get_weather", { city: "Oslo" });
      provider.play([search("weather"), weather, search("get_picture"), search("weather"), DONE, weather, DONE]);
      await turn();
      await turn();

      expect(codex.mcpCalls()).toHaveLength(2);
      expect(breaksIn(provider.requests).map(([at]) => at)).toEqual(wire in SEARCH_SETTINGS ? [] : [1, 3]);
    });
  }
}

testWithCodex("a model that is switched back to finds its own last request", NEWEST, async (stack) => {
  const { provider, codex, turn, wire } = stack;
  const other = `fake-${wire}/other`;
  const catalog = join(codex.home, "catalog.json");
  const { models } = JSON.parse(readFileSync(catalog, "utf8"));
  writeFileSync(catalog, JSON.stringify({ models: [...models, { ...models[0], slug: other }] }));
  const many = together(...Array.from({ length: 11 }, (_, at) => shell(`echo ${at}`)));
  provider.play([thinking(shell("echo 1")), DONE, thinking(many), thinking(DONE), DONE]);
  await turn();
  await turn("Go on.", ["-m", other]);
  await turn("Finish.", ["-m", fakeModel(wire)]);

  const [, left, , , back] = provider.requests;
  expect(lostBlocks(left, back)).toEqual([]);
  // Its end is too far back for the later marks to reach.
  if (wire === "anthropic")
    expect(back.body.messages[left.body.messages.length - 1]).toEqual(left.body.messages.at(-1));
});

const EFFORTS = { thinking: "adaptive", efforts: ["low", "medium", "high"], effort_messages: true };
testWithCodex(
  "a changed effort leaves the prompt as it was",
  { ...NEWEST, dragoman: { model: EFFORTS } },
  async (stack) => {
    const { provider, turn, wire } = stack;
    provider.play([thinking(DONE), shell("echo 1"), thinking(DONE), thinking(DONE), DONE]);
    for (const effort of ["high", "low", "low", "medium"])
      await turn("Go on.", ["-c", `model_reasoning_effort="${effort}"`]);

    const prompts = provider.requests.map((request) => cachedBlocks(request).toSpliced(1, 1));
    for (const prompt of prompts) expect(prompts.at(-1).slice(0, prompt.length)).toEqual(prompt);
    // Only Anthropic has a way to say it that is not a setting of the whole request.
    expect(breaksIn(provider.requests).map(([at]) => at)).toEqual(wire === "anthropic" ? [] : [1, 4]);
    if (wire !== "anthropic") return;
    const { body, headers } = provider.requests.at(-1);
    expect([body, ...body.messages].flatMap((each) => each.output_config?.effort ?? [])).toEqual([
      "high",
      "low",
      "medium",
    ]);
    expect(headers["anthropic-beta"]).toBe("mid-conversation-output-config-2026-07-01");
  },
);

const FORKING = {
  mode: "shell-agents-v2",
  wires: ["chat"],
  dragoman: { provider: { session_header: "x-session-id" } },
};
testWithCodex("a sub-agent goes where its parent's cache is", FORKING, async ({ provider, turn, version }) => {
  const spawn = callTool("spawn_agent", { task_name: "surveyor", message: CHILD_TASK, fork_turns: "all" });
  const finish = (view) => (textOf(view, "user").includes(CHILD_ANSWER) ? DONE : callTool("wait_agent")(view));
  provider.play(parentAndChild([spawn, finish, DONE]));
  await turn();

  const child = provider.requests.find(({ view }) => isChild(view));
  expect(child.headers["x-session-id"]).toMatch(/^[0-9a-f]{32}$/);
  expect(child.headers["x-session-id"]).toBe(provider.requests[0].headers["x-session-id"]);
  // The older Codex gives a child other instructions.
  if (version === "0.144.0") return;
  const [parentPrompt, childPrompt] = [provider.requests[0], child].map((request) =>
    cachedBlocks(request).toSpliced(1, 1),
  );
  expect(childPrompt.slice(0, parentPrompt.length)).toEqual(parentPrompt);
});
