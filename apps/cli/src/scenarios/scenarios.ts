import type { Call, Reply, Scenario, ScriptedReply } from "./scenario";

const TRANSLATE = "mcp__phrasebook__translate";

const toolSearch: Scenario = {
  name: "Tool search",
  purpose: "Codex hides MCP tools behind tool_search, a kind of tool that Chat Completions does not have.",
  prompt: 'Find the phrasebook tool and use it to translate "interpreter" into Portside.',
  usesPhrasebook: true,
  replies: [
    calls("tool_search", { query: "phrasebook translate" }),
    calls(TRANSLATE, { word: "interpreter" }),
    (results) => ({ text: `The phrasebook says: ${lastLine(results)}` }),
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

const GREETING = { file_path: "greeting.txt" };
/** For where a model gets patches, as on Windows. */
const PATCH = `*** Begin Patch
*** Update File: greeting.txt
@@
-Hello, wrold!
+Hello, world!
*** End Patch`;

const edit: Scenario = {
  name: "Edit",
  purpose: "Codex changes files only through patches, and most models know tools that replace a string.",
  prompt: "Fix the typo in greeting.txt with your tool for editing files.",
  files: { "greeting.txt": "Hello, wrold!\n" },
  replies: [
    (_results, tools) =>
      tools.includes("read") ? call("read", GREETING) : call("exec_command", { cmd: "cat greeting.txt" }),
    (_results, tools) =>
      tools.includes("edit")
        ? call("edit", { ...GREETING, old_string: "wrold", new_string: "world" })
        : call("apply_patch", { input: PATCH }),
    () => ({ text: "I fixed greeting.txt." }),
  ],
  checks: [
    { claim: "Codex made the change itself", holds: ({ actions }) => actions.includes("file_change") },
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
  replies: [calls("exec", { command: "cat berth.txt" }), (results) => ({ text: `It says: ${lastLine(results)}` })],
  checks: [
    { claim: "Codex ran the command", holds: ({ actions }) => actions.includes("command_execution") },
    { claim: "its output reached the model", holds: ({ answer }) => answer.includes("Pier 47") },
  ],
  scriptChecks: [
    { claim: "Dragoman recorded the repair", holds: ({ notes }) => notes.some(({ kind }) => kind === "repair") },
  ],
};

const twoFiles = { "north.txt": "Heron 12\n", "south.txt": "Otter 35\n" };

const parallelCalls: Scenario = {
  name: "Parallel calls",
  purpose: "The model makes two calls in one reply.",
  prompt: "Read north.txt and south.txt with two separate tool calls, both in one reply. Then tell me what each says.",
  files: twoFiles,
  replies: [
    calls("exec_command", { cmd: "cat north.txt" }, { cmd: "cat south.txt" }),
    (results) => ({ text: results.join() }),
  ],
  checks: [
    { claim: "one reply held two calls", holds: ({ traces }) => traces.some((trace) => trace.calls > 1) },
    { claim: "both outputs reached the model", holds: ({ answer }) => /12/.test(answer) && /35/.test(answer) },
  ],
};

/** Green on the left and yellow on the right. */
const FLAG =
  "iVBORw0KGgoAAAANSUhEUgAAAIAAAACAAQMAAAD58POIAAAABlBMVEUAqgD/5gApTF5/AAAAIUlEQVR42mNggIL/UMAwKjAqMCowKjAqMCowKjAqQFsBABWg/C7iMlG+AAAAAElFTkSuQmCC";

const image: Scenario = {
  name: "Image",
  purpose: "A tool's result is a picture.",
  prompt: "Look at flag.png with view_image, and no other tool. Name its two colours in English.",
  files: { "flag.png": Buffer.from(FLAG, "base64") },
  needsImages: true,
  replies: [calls("view_image", { path: "flag.png" }), () => ({ text: "Green and yellow." })],
  checks: [
    {
      claim: "the model named green and yellow",
      holds: ({ answer }) => /green/i.test(answer) && /yellow/i.test(answer),
    },
  ],
};

/** What the scripted model does as the sub-agent. */
export const CHILD: Scenario = {
  name: "Child",
  purpose: "The sub-agent's side of the next scenario.",
  prompt: "What is 17 times 23?",
  replies: [() => ({ text: "391" })],
  checks: [],
};

const subAgent: Scenario = {
  name: "Sub-agent",
  purpose: "The model finds the agent tools, starts a sub-agent and waits for it.",
  prompt: `Spawn a sub-agent with the task "${CHILD.prompt}", wait for it, and tell me its answer.`,
  replies: [
    calls("tool_search", { query: "spawn agent wait" }),
    calls("multi_agent_v1__spawn_agent", { message: CHILD.prompt }),
    waitForAgent,
    (results) => ({ text: lastLine(results) }),
  ],
  checks: [
    {
      claim: "a sub-agent got an answer",
      holds: ({ traces }) => traces.some(({ role, outcome }) => role === "subagent" && outcome === "completed"),
    },
    { claim: "its answer reached the parent", holds: ({ answer }) => answer.includes("391") },
  ],
};

const cacheHit: Scenario = {
  name: "Cache hit",
  purpose: "A later request of a thread is read from the provider's cache.",
  prompt: "Read north.txt with a shell command. Only after you have seen it, read south.txt. Then say done.",
  files: twoFiles,
  replies: [
    calls("exec_command", { cmd: "cat north.txt" }),
    calls("exec_command", { cmd: "cat south.txt" }),
    () => ({ text: "Done." }),
  ],
  checks: [
    {
      claim: "the provider reported cached tokens, which not every provider does",
      holds: ({ traces }) => traces.slice(1).some(({ usage }) => usage?.cachedTokens),
    },
  ],
};

export const DEMO_SCENARIOS = [toolSearch, edit, repairedCall];

export const CHECK_SCENARIOS = [
  { ...repairedCall, name: "Shell" },
  edit,
  toolSearch,
  parallelCalls,
  image,
  subAgent,
  cacheHit,
];

function call(name: string, ...each: Call["arguments"][]): Reply {
  return { calls: each.map((values) => ({ name, arguments: values })) };
}

function calls(name: string, ...each: Call["arguments"][]): ScriptedReply {
  return () => call(name, ...each);
}

function waitForAgent(results: string[]): Reply {
  const agentId = /agent_id\W+([\w-]+)/.exec(lastLine(results))?.[1] ?? "";
  return { calls: [{ name: "multi_agent_v1__wait_agent", arguments: { targets: [agentId] } }] };
}

/** Codex puts timings and an exit code before a tool's output. */
function lastLine(results: string[]): string {
  return results.join("\n").trim().split("\n").at(-1) ?? "";
}
