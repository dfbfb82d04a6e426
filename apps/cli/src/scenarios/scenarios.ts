import type { Scenario } from "./scenario";

const TRANSLATE = "mcp__phrasebook__translate";

const toolSearch: Scenario = {
  name: "Tool search",
  purpose: "Codex hides MCP tools behind tool_search, a kind of tool that Chat Completions does not have.",
  prompt: 'Find the phrasebook tool and use it to translate "interpreter" into Portside.',
  usesPhrasebook: true,
  replies: [
    { call: { name: "tool_search", arguments: { query: "phrasebook translate" } } },
    { call: { name: TRANSLATE, arguments: { word: "interpreter" } } },
    { say: (result) => `The phrasebook says: ${lastLine(result)}` },
  ],
  checks: [
    { claim: "Codex called the MCP server", holds: ({ actions }) => actions.includes("mcp_tool_call") },
    { claim: "the server's word reached the model", holds: ({ answer }) => /tarjuvan/i.test(answer) },
  ],
  scriptChecks: [
    {
      claim: "the tool was hidden until the search found it",
      holds: ({ exchanges: [before, after] }) =>
        before?.tools.includes(TRANSLATE) === false && after?.tools.includes(TRANSLATE) === true,
    },
  ],
};

const PATCH = `*** Begin Patch
*** Update File: greeting.txt
@@
-Hello, wrold!
+Hello, world!
*** End Patch`;

const patch: Scenario = {
  name: "Patch",
  purpose: "Codex's apply_patch takes free text, but the model can only call functions with JSON.",
  prompt: "Fix the typo in greeting.txt with a patch.",
  files: { "greeting.txt": "Hello, wrold!\n" },
  replies: [{ call: { name: "apply_patch", arguments: { input: PATCH } } }, { say: () => "I patched greeting.txt." }],
  checks: [
    { claim: "Codex applied a patch", holds: ({ actions }) => actions.includes("file_change") },
    {
      claim: 'greeting.txt now reads "Hello, world!"',
      holds: ({ files }) => files["greeting.txt"] === "Hello, world!\n",
    },
  ],
};

const repairedCall: Scenario = {
  name: "Repaired call",
  purpose: "The model calls a tool that does not exist, with the wrong argument, as real models do.",
  prompt: "Read berth.txt with a shell command and tell me what it says.",
  files: { "berth.txt": "Pier 47\n" },
  replies: [
    { call: { name: "exec", arguments: { command: "cat berth.txt" } } },
    { say: (result) => `It says: ${lastLine(result)}` },
  ],
  checks: [
    { claim: "Codex ran the command", holds: ({ actions }) => actions.includes("command_execution") },
    { claim: "its output reached the model", holds: ({ answer }) => answer.includes("Pier 47") },
  ],
  scriptChecks: [
    { claim: "Dragoman recorded the repair", holds: ({ notes }) => notes.some(({ kind }) => kind === "repair") },
  ],
};

export const SCENARIOS: Scenario[] = [toolSearch, patch, repairedCall];

/** Codex puts timings and an exit code before a tool's output. */
function lastLine(result: string): string {
  return result.trim().split("\n").at(-1) ?? "";
}
