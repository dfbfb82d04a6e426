import { addFilePatch, callTool } from "@dragoman/fixtures";
import { expect } from "vitest";
import { CHILD_ANSWER, CHILD_TASK, DONE, isChild, parentAndChild, toolNames, waitForSpawned } from "../testing/models";
import { TRANSLATED_WIRES, testWithCodex } from "../testing/pairings";

const SEARCHING = { mode: "lite-search-agents-v1" };

testWithCodex(
  "a search reaches spawn_agent, and the child gets its task",
  { ...SEARCHING, wires: [...TRANSLATED_WIRES, "native"] },
  async ({ provider, turn, shown }) => {
    provider.play(
      parentAndChild([
        callTool("tool_search", { query: "spawn agent" }),
        callTool("spawn_agent", { message: CHILD_TASK }),
        waitForSpawned,
        DONE,
      ]),
    );
    await turn();

    const { results } = provider.requests.findLast(({ view }) => !isChild(view)).view;
    expect(toolNames(shown(0)).join()).not.toContain("spawn_agent");
    expect(JSON.parse(results[1].text).agent_id).toMatch(/^[\da-f-]{36}$/);
    expect(results[2].text).toContain(CHILD_ANSWER);
    expect(provider.requests.map(({ body }) => body.parallel_tool_calls)).not.toContain(true);
  },
);

testWithCodex(
  "tools that come and go in mid-thread are merged",
  { mode: "lite", mcp: true },
  async ({ provider, codex, turn, shown }) => {
    const withoutServer = ["-c", "mcp_servers.demo.enabled=false"];
    provider.play([
      DONE,
      callTool("get_weather", { city: "Oslo" }),
      DONE,
      callTool("apply_patch", addFilePatch("note", "kept")),
      DONE,
    ]);
    await turn("First.", withoutServer);
    await turn("Second.");
    await turn("Third.", withoutServer);

    expect(toolNames(shown(0)).join()).not.toContain("get_weather");
    expect(toolNames(shown(1))).toEqual(expect.arrayContaining(toolNames(shown(0))));
    expect(toolNames(shown(-1)).sort()).toEqual(toolNames(shown(0)).sort());
    expect(codex.mcpCalls()).toHaveLength(1);
    expect(codex.readFile("note")).toBe("kept\n");
  },
);

testWithCodex(
  "OpenAI gets only the search tool at the top level",
  { ...SEARCHING, wires: ["native"] },
  async ({ provider, turn, shown }) => {
    await turn();

    const { tools, input, instructions, parallel_tool_calls: parallel } = provider.requests[0].body;
    expect(tools).toMatchObject([{ type: "tool_search", execution: "client" }]);
    expect(input[0].type).toBe("additional_tools");
    expect(input[0].tools.map(({ type }) => type)).not.toContain("tool_search");
    expect(toolNames(shown(0))).toContain("exec_command");
    expect([instructions, parallel]).toEqual([undefined, false]);
  },
);

testWithCodex(
  "OpenAI gets no top-level tools when there is no search",
  { mode: "lite", wires: ["native"] },
  async ({ provider, turn, shown }) => {
    await turn();
    expect(provider.requests[0].body).not.toHaveProperty("tools");
    expect(toolNames(shown(0))).toContain("exec_command");
  },
);
