import { addFilePatch, codeModeTools, codexRequest, shellCommandTool, shellModeTools } from "@dragoman/fixtures";
import fc from "fast-check";
import { join, split } from "shlex";
import { expect, test } from "vitest";
import { readRequest } from "../../codex/read-request";
import { Blocks } from "../../model/blocks";
import { scriptCalling } from "../../tools/script";
import { ToolTable } from "../../tools/table";
import { leakedCalls } from "../text/leaked-calls";
import { CallGuard } from "./call-guard";

const json = JSON.stringify;
const PATCH = addFilePatch("n.txt", "it's $x");
const HEREDOC = `apply_patch <<'EOF'\n${PATCH}\nEOF`;

const GUARDS = [shellModeTools(), codeModeTools(), [...codeModeTools(), ...shellModeTools()], [shellCommandTool()]].map(
  (tools) => new CallGuard(new ToolTable(readRequest(json(codexRequest({ tools })))), "bash"),
);

// What the model means: an action, perhaps with a command before or after it, perhaps in a folder.

const word = fc.constantFrom("a", "-rf", "b c", "it's", "$x", "*.ts", 'say "hi"', "a\\d");
const command = fc.tuple(fc.constantFrom("rm", "touch", "ls"), word, word);
const sometimes = (arbitrary) => fc.oneof(fc.constant(undefined), fc.constant(undefined), arbitrary);
const meanings = fc.record({
  action: fc.oneof(command, fc.constant(["apply_patch", PATCH])),
  before: sometimes(fc.oneof(command, fc.constant(["cd", "inner"]))),
  after: sometimes(command),
  folder: fc.constantFrom(undefined, "sub", "my dir"),
});

const commandsOf = ({ before, action, after }) => [before, action, after].filter(Boolean);
const isPatch = (words) => words[0] === "apply_patch";

function lineOf(meaning) {
  const parts = commandsOf(meaning).map((words) => (isPatch(words) ? `${HEREDOC}\n` : `${join(words)} && `));
  return parts.join("").replace(/(?: && |\n)$/, "");
}

// How it drifts: the body's form, its keys, the tool's name, and how the call travels.

const BODIES = {
  line: lineOf,
  fence: (meaning) => `\`\`\`bash\n${lineOf(meaning)}\n\`\`\``,
  shellList: (meaning) => ["bash", "-lc", lineOf(meaning)],
  otherShellList: (meaning) => ["sh", "-c", lineOf(meaning)],
  words: (meaning) => commandsOf(meaning).flatMap((words, index) => (index > 0 ? ["&&", ...words] : words)),
  wordsAsText: (meaning) => json(BODIES.words(meaning)),
  bare: (meaning) => (commandsOf(meaning).length === 1 && isPatch(meaning.action) ? PATCH : lineOf(meaning)),
  script: (meaning) => `text(await tools.exec_command({cmd: ${json(lineOf(meaning))}}))`,
  fencedScript: (meaning) => `\`\`\`js\n${BODIES.script(meaning)}\n\`\`\``,
};

const SHAPES = {
  flat: (body, folder) => ({ ...body, ...folder }),
  remarked: (body, folder) => ({ description: "Do it.", ...folder, ...body, timeout_ms: "5" }),
  wrapped: (body, folder) => ({ arguments: { ...body, ...folder } }),
  wrappedAsText: (body, folder) => ({ input: json({ ...body, ...folder }) }),
  halfWrapped: (body, folder) => ({ parameters: body, ...folder }),
};

function qwen(name, args) {
  const parameters = Object.entries(args).map(
    ([key, value]) => `<parameter=${key}>\n${typeof value === "string" ? value : json(value)}\n</parameter>\n`,
  );
  return `<tool_call>\n<function=${name}>\n${parameters.join("")}</function>\n</tool_call>`;
}

const CARRIERS = {
  call: (name, args) => ({ name, arguments: json(args) }),
  prefixed: (name, args) => ({ name: `functions.${name}`, arguments: json(args) }),
  encodedTwice: (name, args) => ({ name, arguments: json(json(args)) }),
  trailingComma: (name, args) => ({ name, arguments: json(args).replace(/\}$/, ",}") }),
  repeatedKey: (name, args) => ({ name, arguments: json(args).replace(/\}$/, `,"${Object.keys(args)[0]}":"ls"}`) }),
  hermes: (name, args) => `<tool_call>${json({ name, arguments: args })}</tool_call>`,
  qwen,
  unclosed: (name, args) => qwen(name, args).replace("</parameter>", ""),
};

const drifts = fc.record({
  name: fc.constantFrom("exec_command", "shell_command", "shell", "exec", "apply_patch"),
  key: fc.constantFrom("cmd", "command", "cmd", "command", "input", "script", "code", "patch"),
  folderKey: fc.constantFrom("workdir", "workdir", "cwd", "workingDirectory", "path"),
  body: fc.constantFrom(...Object.keys(BODIES)),
  shape: fc.constantFrom(...Object.keys(SHAPES)),
  carrier: fc.constantFrom(...Object.keys(CARRIERS)),
});

function callFor(meaning, drift, guard) {
  const folder = meaning.folder ? { [drift.folderKey]: meaning.folder } : {};
  const args = SHAPES[drift.shape]({ [drift.key]: BODIES[drift.body](meaning) }, folder);
  const carried = CARRIERS[drift.carrier](drift.name, args);
  if (typeof carried !== "string") return carried;
  const events = [];
  const stage = leakedCalls(
    (name) => guard.recognises(name),
    () => {},
  )({ push: (event) => events.push(event) });
  const blocks = new Blocks(stage);
  blocks.text(carried);
  blocks.end();
  stage.push({ type: "finish", reason: "stop" });
  return events[0].call;
}

// What Codex would do: a list of the words that run, each with its folder. Like Codex, it ignores unknown keys.

class Machine {
  ran = [];

  run(commands, start = ".") {
    let folder = start;
    for (const words of commands) {
      if (words[0] === "cd") folder += `/${words[1]}`;
      else this.ran.push({ folder, words });
    }
    return this.ran;
  }

  shell(given, folder) {
    const line = given.startsWith("sh -c ") ? split(given)[2] : given;
    const parts = line.replace(`${HEREDOC}\n`, `${HEREDOC} && `).split(" && ");
    this.run(
      parts.map((part) => (part === HEREDOC ? ["apply_patch", PATCH] : split(part))),
      folder,
    );
  }

  tools = {
    exec_command: ({ cmd, workdir }) => this.shell(cmd, workdir),
    shell_command: ({ command, workdir }) => this.shell(command, workdir),
    apply_patch: (patch) => patch.startsWith("*** Begin Patch") && this.run([["apply_patch", patch]]),
  };

  async call({ tool, text }) {
    if (tool.name !== "exec") this.tools[tool.name](tool.kind === "custom" ? text : JSON.parse(text));
    else if (text.startsWith("text("))
      await new Function("tools", "text", `return (async () => {${text}})()`)(this.tools, () => {});
    return this.ran;
  }
}

test("a drifted call runs exactly as it was meant, or not at all", async () => {
  const numRuns = 3000;
  const driftsThatRan = new Set();
  let ranCount = 0;
  await fc.assert(
    fc.asyncProperty(meanings, drifts, fc.constantFrom(0, 1, 2, 3), async (meaning, drift, mode) => {
      const verdict = GUARDS[mode].judge(callFor(meaning, drift, GUARDS[mode]));
      if (verdict.type === "reject") return;
      const ran = await new Machine().call(verdict);
      // Text that is no patch or no script goes to that tool as it came, and Codex refuses it.
      const body = BODIES[drift.body](meaning);
      const isAsItCame = verdict.tool.name === drift.name && [body, json(body)].includes(verdict.text);
      const isCarried =
        drift.name === "apply_patch" &&
        [body, json(body)].some(
          (each) => typeof each === "string" && verdict.text === scriptCalling("apply_patch", each),
        );
      if (ran.length === 0 && (isAsItCame || isCarried)) return;
      expect(ran).toEqual(new Machine().run(commandsOf(meaning), meaning.folder));
      ranCount++;
      for (const [kind, value] of Object.entries(drift)) driftsThatRan.add(`${kind} ${value}`);
    }),
    { numRuns },
  );

  expect(ranCount / numRuns).toBeGreaterThan(0.25);
  const repairable = [
    ...Object.keys(BODIES).map((body) => `body ${body}`),
    ...Object.keys(SHAPES).map((shape) => `shape ${shape}`),
    ...["call", "prefixed", "encodedTwice", "trailingComma", "hermes", "qwen"].map((carrier) => `carrier ${carrier}`),
  ];
  expect([...driftsThatRan]).toEqual(expect.arrayContaining(repairable));
});
