import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cue, hasLlamaServer, hasOllama, readCodexOutput, startLlamaServer, startOllama } from "@dragoman/fixtures";
import { describe, expect, onTestFinished, test } from "vitest";
import { createMachine, write } from "../testing/machine";

const ANSWER = "I wrote the file, and that is all.";
const FILE = { file_path: `${cue(3)}.txt`, content: 'héllo\n  "world"' };
const shell = (cmd) => ({ name: "exec_command", arguments: { cmd } });

// The second cue reaches the prompt only as the output of a command that really ran.
const replies = [
  { reasoning: "There is no cue anywhere.", text: "My prompt has lost the task." },
  { reasoning: "First I look around.", calls: [shell("printf '@@%s@@' 2"), shell("echo two > second.txt")] },
  { reasoning: "Next comes a file.", calls: [{ name: "write", arguments: FILE }] },
  { reasoning: "Now I can answer.", text: ANSWER },
];

/** Runs Codex with no setting but the server's address and `more`. */
async function runTurn(provider, server, more = "", flags = []) {
  const machine = await createMachine();
  const config = `discover = false\nmodels_dev_url = ""\n[providers.${provider}]\nbase_url = "${server.url}/v1"\n${more}`;
  write(join(machine.dragomanHome, "config.toml"), config);
  const run = await machine.exec("--json", ...flags, "-m", `${provider}/tiny`, `Do it. ${cue(1)}`);
  return { ...run, ...readCodexOutput(run.stdout), readFile: machine.readFile, home: machine.dragomanHome };
}

/** What the server counted for each request. Codex's own total does not tell them apart. */
function usageOf({ home }) {
  const folder = join(home, "usage");
  const lines = readdirSync(folder).flatMap((file) => readFileSync(join(folder, file), "utf8").split("\n"));
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

function expectWholeTurn(turn, format) {
  expect(turn.answer, turn.stdout + turn.stderr).toBe(ANSWER);
  expect(turn.code).toBe(0);
  expect(turn.readFile("second.txt")).toBe("two\n");
  expect(turn.readFile(FILE.file_path)).toBe(FILE.content);
  const thoughts = turn.items.filter(({ type }) => type === "reasoning").map(({ text }) => text.trim());
  expect(thoughts).toEqual(format === "thinking" ? replies.slice(1).map(({ reasoning }) => reasoning) : []);
}

describe.runIf(hasLlamaServer() || process.env.CI)("a real llama-server", () => {
  test.each(["thinking", "strict"])("carries a whole turn with the %s template", async (format) => {
    const server = await startLlamaServer({ format, replies });
    onTestFinished(server.close);
    const turn = await runTurn("llamacpp", server);
    expectWholeTurn(turn, format);
    expect(turn.usage.cached_input_tokens).toBeGreaterThan(turn.usage.input_tokens / 2);
  });

  test.each(["thinking", "strict"])("reads a summary request from its cache with the %s template", async (format) => {
    const summary = { reasoning: "Time to sum up.", text: `The work is done. ${cue(2)}` };
    const work = { reasoning: "First I look around.", calls: [shell("echo one")] };
    const server = await startLlamaServer({ format, replies: [replies[0], work, replies[3], summary] });
    onTestFinished(server.close);
    const flags = ["-c", "model_auto_compact_token_limit=1000", "-c", `compact_prompt="Sum up. ${cue(3)}"`];
    const turn = await runTurn("llamacpp", server, "", flags);
    expect(turn.answer, turn.stdout + turn.stderr).toBe(ANSWER);
    const [first, summarised, ...rest] = usageOf(turn);
    expect(rest).toHaveLength(1);
    expect(summarised.cached).toBeGreaterThan(0.98 * first.input);
  });

  test.each([
    ["roles must alternate", [{ role: "user", content: "Again." }]],
    ["length 9", [{ role: "tool", tool_call_id: "call_1", content: "Done." }]],
  ])("the strict template does complain: %s", async (complaint, more) => {
    const server = await startLlamaServer({ format: "strict", replies });
    onTestFinished(server.close);
    const body = JSON.stringify({ messages: [{ role: "user", content: "Go." }, ...more] });
    const response = await fetch(`${server.url}/v1/chat/completions`, { method: "POST", body });
    expect(response.ok).toBe(false);
    expect(await response.text()).toContain(complaint);
  });
});

describe.runIf(hasOllama() || process.env.CI)("a real Ollama", () => {
  async function serve(model, variables) {
    const server = await startOllama(variables);
    onTestFinished(server.close);
    await server.createModel("tiny", { replies, ...model });
    return server;
  }

  test.each(["thinking", "tagged"])("carries a whole turn as it comes, with the %s format", async (format) => {
    expectWholeTurn(await runTurn("ollama", await serve({ format })), format);
  });

  test("a model too small for the prompt fails the run, and never answers without the task", async () => {
    const turn = await runTurn("ollama", await serve({ format: "tagged", contextLength: 2048 }));
    expect(turn.code).not.toBe(0);
    expect(turn.answer).toBeUndefined();
    expect(turn.stdout + turn.stderr).toMatch(/context/i);
  });

  test("carries a whole turn on the chat wire, once its context is raised", async () => {
    const server = await serve({ format: "thinking" }, { OLLAMA_CONTEXT_LENGTH: "65536" });
    expectWholeTurn(await runTurn("ollama", server, 'wire = "chat"'), "thinking");
  });
});
