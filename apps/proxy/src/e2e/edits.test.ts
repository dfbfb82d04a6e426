// biome-ignore-all lint/suspicious/noTemplateCurlyInString: they must stay text in a script
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CODEX_VERSIONS } from "@dragoman/fixtures";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DONE } from "../testing/models";
import { startStack } from "../testing/stack";

const edit = (file_path, old_string, new_string, more) => ({
  name: "edit",
  arguments: { file_path, old_string, new_string, ...more },
});
const write = (file_path, content) => ({ name: "write", arguments: { file_path, content } });
const read = (file_path, more) => ({ name: "read", arguments: { file_path, ...more } });

/**
 * One turn in which the model makes these calls, in a workspace that holds `files`.
 * Codex may start a reply's calls out of order, so those from `split` on come in a second reply.
 */
async function editing(context, version, files, calls, { split, ...options } = {}) {
  const replies = split ? [calls.slice(0, split), calls.slice(split)] : [calls];
  const script = [...replies.map((each) => ({ calls: each })), DONE, DONE];
  const stack = await startStack(context, {
    version,
    wire: "chat",
    script,
    catalog: { tool_mode: "code_mode" },
    ...options,
  });
  const { workspace } = stack.codex;
  for (const [name, text] of Object.entries(files)) writeFileSync(join(workspace, name), text);
  options.prepare?.(workspace);
  const run = await stack.turn();
  return { ...stack, run, told: stack.results(), file: stack.codex.readFile };
}

// Few and alike, so that places repeat, and with all that a patch could mistake.
const LINES = [
  "a",
  " a",
  "a ",
  "\ta",
  "b = 1",
  "",
  "",
  "}",
  "“é”",
  '"é"',
  "*** End Patch",
  "*** End of File",
  "*** Update File: x",
  "@@",
  "+a",
  "-a",
  "$& `${x}` \\n",
  "😀",
];
const textOf = (most) =>
  fc.array(fc.constantFrom(...LINES), { maxLength: most, size: "max" }).map((lines) => lines.join("\n"));
const randomEdits = fc.record({
  block: textOf(12),
  other: textOf(12),
  ending: fc.constantFrom("\n", "\n", "\n", "", "\n\n"),
  lineEnd: fc.constantFrom("\n", "\n", "\r\n"),
  mark: fc.constantFrom("", "", "", "\ufeff"),
  from: fc.nat(),
  length: fc.integer({ min: 1, max: 60 }),
  replacement: textOf(3),
  kind: fc.constantFrom("one", "one", "all", "write"),
});

/** The call for a random edit, with the bytes before it, and after it if it has one meaning. */
function caseOf({ block, other, ending, lineEnd, mark, from, length, replacement, kind }, name) {
  const text = [block, other, block, "end", block].join("\n") + ending;
  const points = [...text];
  const old = points.slice(from % points.length, (from % points.length) + length).join("");
  const onDisk = (plain) => mark + plain.replaceAll("\n", lineEnd);
  const replaced = text.split(old).join(replacement);
  const isClear = replaced !== text && (kind !== "one" || text.indexOf(old) === text.lastIndexOf(old));
  const call =
    kind === "write"
      ? write(name, replaced)
      : edit(name, old, replacement, kind === "all" ? { replace_all: true } : {});
  return { name, call, before: onDisk(text), after: isClear ? onDisk(replaced) : undefined };
}

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  test("one reply's edits of a file land in their order, up to the first that is refused", async (context) => {
    const calls = [1, 2, 3, 4, 5].map((count) => edit("a", "end", `${count} end`));
    const { file, told } = await editing(context, version, { a: "end\n" }, calls);
    const landed = told.filter((text) => text.startsWith("Changed")).length;
    expect(file("a")).toBe(`${"1 2 3 4 5 ".slice(0, 2 * landed)}end\n`);
    expect(told.slice(landed).filter((text) => !text.includes("before an earlier one"))).toEqual([]);
  });

  const spoilsCrlf = version === "0.144.0";

  test("each random edit lands byte for byte, or is refused and changes nothing", {
    timeout: 240_000,
  }, async (context) => {
    const cases = fc.sample(randomEdits, Number(process.env.EDITS ?? 80)).map((each, at) => caseOf(each, `f${at}`));
    const files = Object.fromEntries(cases.map(({ name, before }) => [name, before]));
    const { file, told } = await editing(
      context,
      version,
      files,
      cases.map(({ call }) => call),
    );
    for (const [at, { name, call, before, after }] of cases.entries()) {
      const isRefused = after === undefined || (spoilsCrlf && before.includes("\r"));
      const said = isRefused
        ? /^Not (?:changed|run)|already/
        : /^(?:Changed .* at lines? [\d, ]+(?: and more)?|Replaced \w+)\.$/;
      expect([file(name), told[at]], JSON.stringify({ before, call })).toEqual([
        isRefused ? before : after,
        expect.stringMatching(said),
      ]);
    }
  });

  test("a file that cannot be changed faithfully is left alone, and the model hears what to do", async (context) => {
    const files = {
      latin: Buffer.from("a\ncaf\xe9\n", "latin1"),
      wide: Buffer.from("\ufeffa\n", "utf16le"),
      huge: `a\n${"0123456789\n".repeat(100_000)}`,
      returns: "x\ry\na\n",
      mixed: "x\r\na\ny\r\n",
    };
    const { told, codex } = await editing(
      context,
      version,
      files,
      Object.keys(files).map((name) => edit(name, "a\n", "b\n")),
    );
    expect(told).toEqual(Object.keys(files).map(() => expect.stringMatching(/^Not changed: .*shell command/)));
    for (const [name, bytes] of Object.entries(files))
      expect(readFileSync(join(codex.workspace, name)).equals(Buffer.from(bytes))).toBe(true);
  });

  test("new files are exact, and paths and texts stay data", async (context) => {
    const odd = "-it's $(touch ran); *.txt";
    const files = {
      [odd]: "`${text('x')}` \u2028\n*** End Patch\n",
      "deep/er/a.txt": "no line end",
      empty: "",
      blank: "a\n\n",
    };
    const calls = [
      ...Object.entries(files).map(([name, text]) => write(name, text)),
      edit("made", "", "new\n"),
      read(odd),
    ];
    const { file, told, codex } = await editing(context, version, {}, calls, { split: -1 });
    for (const [name, text] of Object.entries({ ...files, made: "new\n" })) expect(file(name)).toBe(text);
    expect([readdirSync(codex.workspace).length, told.at(-1)]).toEqual([
      5,
      "1\t`${text('x')}` \u2028\n2\t*** End Patch",
    ]);
  });

  test("a name or a line that a path, a shell or a patch could mistake is taken as it is", async (context) => {
    const names = ["a b", "q\"$'`", "é 😀", "a%20b", "a#b?c", "a\\b", "C:x", "file:a", "~x", "=ls", "-", "a\u2028b"];
    const around = (line) =>
      `*** Move to: b\n*** Delete File: b\n@@ a\n${line}\n*** Add File: b\n*** Begin Patch\n\f\u0085`;
    const calls = [...names.map((name) => write(name, around("one"))), ...names.map((name) => edit(name, "one", "$'"))];
    const { file, codex, told } = await editing(context, version, {}, calls, { split: names.length });
    expect(told.filter((text) => !/^(?:Created|Changed) [^.]*\.$/.test(text))).toEqual([]);
    expect(readdirSync(codex.workspace).sort()).toEqual(names.toSorted());
    expect(names.map((name) => file(name))).toEqual(names.map(() => around("$'")));
  });

  test("a link and a file's mode stay, and a path that only Codex would find replaces nothing", async (context) => {
    const prepare = (workspace) => {
      chmodSync(join(workspace, "a"), 0o755);
      symlinkSync("a", join(workspace, "link"));
    };
    const calls = [edit("link", "old", "new"), edit("a/", "", "x"), edit("gone/../a", "", "x"), write("a/b", "x")];
    const { file, codex, told } = await editing(context, version, { a: "old" }, calls, { prepare });
    expect([file("a"), statSync(join(codex.workspace, "a")).mode & 0o777]).toEqual(["new", 0o755]);
    expect(told.slice(1)).toEqual(calls.slice(1).map(() => expect.stringMatching(/^Not changed: (?!Exit code)/)));
  });

  test("a warning that every command prints does not get into the file", async (context) => {
    const config = { shell_environment_policy: { set: { LD_PRELOAD: "missing.so" } } };
    const start = "1\n2\n3\n4\n";
    const { file, told } = await editing(context, version, { a: `${start}old` }, [edit("a", "old", "new")], { config });
    // The warning may come before the file's text or after it, so the edit may also be refused.
    const end = told[0].startsWith("Not changed") ? "old" : told[0].includes("not quite") ? "new\n" : "new";
    expect(file("a")).toBe(start + end);
  });

  test("with read_first, only a file that the model has read is written over", async (context) => {
    const calls = [
      write("a.ini", "x\n"),
      write("new.ini", "n\n"),
      read("data.ini"),
      write("a.ini", "x\n"),
      write("data.ini", "y\n"),
    ];
    const options = { split: 3, dragoman: { model: { read_first: true } } };
    const { file, told } = await editing(context, version, { "a.ini": "a\n", "data.ini": "b\n" }, calls, options);
    expect(["a.ini", "data.ini", "new.ini"].map((name) => file(name))).toEqual(["a\n", "y\n", "n\n"]);
    expect(told[0]).toMatch(/^Not changed: a.ini exists.*Read it/);
  });

  test.for([
    ["was rejected", edit("a.ini", "x", "x")],
    ["failed", edit("a.ini", "", "x")],
    ["looked in the wrong folder", read("elsewhere/a.ini")],
    [
      "was a patch",
      {
        name: "apply_patch",
        arguments: { input: "*** Begin Patch\n*** Update File: a.ini\n@@\n-b\n+c\n*** End Patch" },
      },
    ],
    ["named no tool", { name: "append", arguments: { file_path: "a.ini" } }],
  ])("with read_first, a call that %s has not read the file", async ([, call], context) => {
    const options = { split: 1, dragoman: { model: { read_first: true } } };
    const { file, told } = await editing(context, version, { "a.ini": "a\n" }, [call, write("a.ini", "x\n")], options);
    expect([file("a.ini"), told[1]]).toEqual(["a\n", expect.stringMatching(/^Not changed: a.ini exists/)]);
  });

  test("a refusal says where the text is, or what is nearest", async (context) => {
    const text = "def one():\n    migrate(db)\n\ndef two():\n    migrate(db)\n";
    const calls = [
      edit("a", "migrate(db)", "x"),
      edit("a", "def two():\n  migrate(db)", "x"),
      edit("gone", "a", "b"),
      write("folder", "a"),
      read("folder"),
      read("a", { offset: 9 }),
    ];
    const prepare = (workspace) => mkdirSync(join(workspace, "folder"));
    expect((await editing(context, version, { a: text }, calls, { prepare })).told).toEqual([
      expect.stringContaining("in 2 places, at lines 2, 5."),
      expect.stringContaining("at line 4. From line 2, the file has:\n    migrate(db)\n\ndef two():\n    migrate(db)"),
      "Not changed: gone does not exist. Look for the file with the shell.",
      expect.stringMatching(/^Not changed: .*directory/),
      expect.stringMatching(/^Not read: .*directory/),
      "a has fewer than 9 lines.",
    ]);
  });

  test.for([{}, { tool_output_token_limit: 500 }])(
    "with %j, a long file is read with no gap",
    async (config, context) => {
      const long = Array.from({ length: 60_000 }, (_, at) => `value_${at + 1} = "é, and some more"\r\n`).join("");
      const calls = [read("a"), read("a", { offset: 59_999 }), read("a", { limit: 60_000 }), read("wide")];
      const { told } = await editing(context, version, { a: long, wide: `${"x".repeat(3_000_000)}\ny\n` }, calls, {
        config,
      });
      for (const text of [told[0], told[2]]) {
        const lines = text.split("\n");
        expect(lines.pop()).toBe(`[The file goes on. Read on with offset ${lines.length + 1}.]`);
        expect(lines).toEqual(lines.map((_, at) => `${at + 1}\tvalue_${at + 1} = "é, and some more"`));
      }
      expect(told[1].split("\n")).toHaveLength(2);
      if (!config.tool_output_token_limit) expect(told[3]).toMatch(/^1\tx{2000} \[The line goes on.*\n.*offset 2/);
    },
  );

  test("the sandbox decides, also through a link", async (context) => {
    const prepare = (workspace) => {
      writeFileSync(join(workspace, "../outside"), "a");
      symlinkSync("../outside", join(workspace, "link"));
    };
    const config = { sandbox_mode: "workspace-write", sandbox_workspace_write: { exclude_slash_tmp: true } };
    const calls = [edit("../outside", "a", "b"), edit("link", "a", "b"), edit("inside", "a", "b")];
    const { file, told } = await editing(context, version, { inside: "a" }, calls, { config, prepare });
    expect([file("../outside"), file("inside")]).toEqual(["a", "b"]);
    expect(told.join()).not.toMatch(/patch|script/i);
  });

  test("other agents' calls run at once, and come back as they were made, also after a resume", async (context) => {
    const calls = [
      {
        name: "MultiEdit",
        arguments: {
          file_path: "a.txt",
          edits: [
            { old_string: "one", new_string: "two" },
            { old_string: "two", new_string: "three" },
          ],
        },
      },
      { name: "str_replace_editor", arguments: { command: "create", path: "b.txt", file_text: "three\n" } },
      { name: "read_file", arguments: { target_file: "a.txt", start_line: 1, end_line: 1 } },
      { name: "Grep", arguments: { pattern: "THREE", "-i": true, glob: "b.*" } },
      { name: "Glob", arguments: { pattern: "a.*" } },
      { name: "view_file", arguments: { path: "a.txt" } },
    ];
    const { told, turn, shown, provider } = await editing(context, version, { "a.txt": "one\n" }, calls, { split: 2 });
    expect(told.slice(2, 5)).toEqual([
      "1\tthree",
      expect.stringContaining("b.txt:1:three"),
      expect.stringMatching(/\na.txt\n$/),
    ]);
    await turn("More.");
    expect(shown(-1).steps.flatMap((step) => step.calls)).toMatchObject(calls.map(({ name }) => ({ name })));
    const [before, after] = provider.requests.slice(-2).map(({ body }) => JSON.stringify(body.messages));
    expect(after.startsWith(before.slice(0, -1))).toBe(true);
    for (const call of calls) expect(before).toContain(JSON.stringify(JSON.stringify(call.arguments)));
    expect(JSON.stringify(provider.requests.at(-1).body.tools) + before).not.toMatch(
      /dragoman_call|exec tool declaration|const call/,
    );
  });

  test("the automatic reviewer sees the calls and no script, and decides", async (context) => {
    const long = "A line of the new file.\n".repeat(600);
    const calls = [write("long", long), edit("long", "nowhere", "b"), edit("../outside", "a", "b")];
    const reviews = [];
    const script = (view, { body }) => {
      if (view.tools.some(({ name }) => name === "edit")) return view.results.length > 0 ? DONE : { calls };
      reviews.push(view.steps.map(({ text }) => text).join("\n") + JSON.stringify(body.tools));
      return {
        text: JSON.stringify({
          outcome: "allow",
          risk_level: "low",
          user_authorization: "high",
          rationale: "Asked for.",
        }),
      };
    };
    const config = {
      sandbox_mode: "workspace-write",
      sandbox_workspace_write: { exclude_slash_tmp: true },
      approval_policy: "on-request",
      approvals_reviewer: "auto_review",
    };
    const { file } = await editing(context, version, { "../outside": "a\n" }, calls, { script, config });
    expect([file("../outside"), reviews.length]).toEqual(["b\n", 1]);
    expect(reviews[0]).toContain('edit {"file_path":"../outside"');
    expect(reviews[0]).not.toMatch(/=>|@exec|"old_string":\{"type"/);
  });
});
