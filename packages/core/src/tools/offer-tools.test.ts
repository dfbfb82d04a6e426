import { describe, expect, test } from "vitest";
import { callItem } from "../codex/call-item";
import { CallGuard } from "../guards/calls/call-guard";
import { ToolTable } from "./table";

const ALL = { search: true, pages: true, pictures: true, sight: true };
const plain = (name) => ({ type: "function", name, parameters: { type: "object" } });
const inside = (namespace, name) => ({ type: "namespace", name: namespace, tools: [plain(name)] });
const TOOLS = [plain("view_image"), inside("web", "run"), inside("image_gen", "imagegen")];
const PAGE = "https://birds.example/";

const tableOf = (services, tools = TOOLS, input = []) =>
  new ToolTable({ body: { tools }, input }, 0, undefined, services);
const namesOf = (table) => table.callable.map((tool) => tool.upstreamName);
const judge = (table, name, args) => new CallGuard(table, "").judge({ id: "c", name, arguments: JSON.stringify(args) });

test.each([
  [undefined, "view_image web__run image_gen__imagegen"],
  [ALL, "view_image web_search web_fetch image_gen__imagegen"],
  [{ ...ALL, search: false }, "view_image image_gen__imagegen"],
  [{ search: true, pages: false, pictures: false, sight: false }, "web_search"],
])("with %j the model is offered %s", (services, names) => {
  expect(namesOf(tableOf(services)).join(" ")).toBe(names);
});

test("in code mode, view_image leaves the description of exec", () => {
  const exec = { type: "custom", name: "exec", description: "### `a`\nA.\n### `view_image`\nLook.\n\n### `b`\nB." };
  const [tool] = tableOf({ ...ALL, sight: false }, [exec]).callable;
  expect(tool.source.description).toBe("### `a`\nA.\n### `b`\nB.");
});

describe("a call for the web", () => {
  test.each([
    ["web_search", { query: "a" }, { search_query: [{ q: "a" }] }],
    ["web_search", { queries: ["a", "b"], max_results: 3 }, { search_query: [{ q: "a" }, { q: "b" }] }],
    ["WebSearch", { query: "a", allowed_domains: ["x.org"] }, { search_query: [{ q: "a", domains: ["x.org"] }] }],
    ["functions.web_search", { arguments: { query: 2026 } }, { search_query: [{ q: "2026" }] }],
    ["web__run", { search_query: "a" }, { search_query: [{ q: "a" }] }],
    ["web.run", { search_query: [{ q: "a", recency: 7 }] }, { search_query: [{ q: "a", recency: 7 }] }],
    ["web.run", { open: [{ ref_id: PAGE }] }, { open: [{ ref_id: PAGE }] }],
    ["web_fetch", { url: PAGE, line: "40" }, { open: [{ ref_id: PAGE, lineno: 40 }] }],
    ["WebFetch", { url: PAGE, prompt: "Sum it up." }, { open: [{ ref_id: PAGE }] }],
  ])("%s %j runs as web.run", (name, args, commands) => {
    const verdict = judge(tableOf(ALL), name, args);
    expect(verdict.tool).toMatchObject({ namespace: "web", name: "run" });
    expect(JSON.parse(verdict.text)).toEqual(commands);
  });

  test.each([
    ["web_search", {}],
    ["web_search", { query: " " }],
    ["web_search", { query: "a", q: "b" }],
    ["web_search", { query: "a", blocked_domains: ["x.org"] }],
    ["web_fetch", { url: PAGE, method: "POST" }],
    ["mcp__wiki__web_search", { query: "a" }],
  ])("%s %j is rejected", (name, args) => {
    expect(judge(tableOf(ALL), name, args).type).toBe("reject");
  });

  test("needs no repair in its declared shape, and reads back the same", () => {
    const table = tableOf(ALL);
    const args = { url: PAGE, line: 40 };
    const { tool, text, repairs } = judge(table, "web_fetch", args);
    const past = table.named("web_fetch").shape.fromCodex(callItem(tool, text).fields, []);
    expect([repairs, past]).toEqual([[], { arguments: JSON.stringify(args) }]);
  });

  test("runs as web.run when it is taken out of a script", () => {
    const table = tableOf(ALL, [...TOOLS, plain("exec_command")]);
    const { tool, text } = judge(table, "exec", { input: 'text(await tools.web_search({ query: "a" }));' });
    expect([tool.name, JSON.parse(text)]).toEqual(["run", { search_query: [{ q: "a" }] }]);
  });

  test("for a page still runs if web_fetch is not listed", () => {
    expect(judge(tableOf({ ...ALL, pages: false }), "web_fetch", { url: PAGE }).tool.name).toBe("run");
  });

  test("is rejected if nothing can search", () => {
    expect(judge(tableOf({ ...ALL, search: false }), "web_search", { query: "a" }).type).toBe("reject");
  });

  test("leaves a client's own web_search alone", () => {
    const table = tableOf(ALL, [...TOOLS, plain("web_search")]);
    expect(judge(table, "web_search", { query: "a" }).tool.name).toBe("web_search");
    expect(judge(table, "web__search", { query: "a" }).tool.name).toBe("run");
  });
});

test("a deferred tool of Codex's runs, and is shown once a prompt names it", () => {
  const tools = [{ type: "tool_search" }];
  const { tool } = judge(tableOf(ALL, tools), "update_goal", { status: "complete" });
  expect(tool).toMatchObject({ namespace: "goals", name: "update_goal" });
  const prompt = { role: "developer", content: [{ type: "input_text", text: "Ask with request_user_input." }] };
  expect(namesOf(tableOf(ALL, tools, [prompt]))).toEqual(["tool_search", "message_user__request_user_input"]);
});
