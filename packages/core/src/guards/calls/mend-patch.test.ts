import { codeModeTools, customCall, customOutput, PIXEL_PNG, shellModeTools, userMessage } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { ask } from "../../testing/ask";
import { scriptCalling } from "../../tools/script";
import { ToolTable } from "../../tools/table";
import { CallGuard } from "./call-guard";

const wrap = (body) => `*** Begin Patch\n${body}\n*** End Patch`;
const UPDATE = "*** Update File: a\n";
const ADD = "*** Add File: a\n";

function judge(tools, name, input) {
  const guard = new CallGuard(new ToolTable({ body: { tools }, input: [] }), "bash");
  return guard.judge({ id: "c", name, arguments: JSON.stringify({ input }) });
}

test.each([
  [`${UPDATE}@@ def f():\n def f():\n-a\n+b`, `${UPDATE}@@\n def f():\n-a\n+b`],
  [`${UPDATE}@@ def f(): @@\n-a\n+b\n@@`, `${UPDATE}@@ def f():\n-a\n+b`],
  [`${UPDATE}--- a/a\n+++ b/a\n@@ ... @@\n-a\n\\ No newline at end of file\n+b`, `${UPDATE}@@\n-a\n+b`],
  [`${ADD}@@ -0,0 +1,3 @@\n+a\n\n+b\n`, `${ADD}+a\n+\n+b`],
  ["*** Create File: a ***\na\n b", `${ADD}+a\n+ b`],
])("%j is mended", (given, mended) => {
  expect(judge(shellModeTools(), "apply_patch", wrap(given))).toMatchObject({ text: wrap(mended) });
});

test.each([`${UPDATE}@@ x = 1\n-x = 1\n+x = 2`, `${UPDATE}@@\n+last`, `${ADD}+a\nb`, `${UPDATE}@@\n--- x\n+++ y`])(
  "%j keeps its bytes",
  (body) => {
    expect(judge(shellModeTools(), "apply_patch", wrap(body))).toMatchObject({ text: wrap(body), repairs: [] });
  },
);

test("lines that Codex would add at the end, and not at their anchor, are rejected", () => {
  expect(judge(shellModeTools(), "apply_patch", wrap(`${UPDATE}@@ def f():\n+a`)).type).toBe("reject");
});

test.each([
  ["", "/\\d+/", "reject"],
  ["", 'print("a\\n")', "reject"],
  ["", "a \\\n+b", "reject"],
  ["", "/\\\\d+/ \\`", "run"],
  ["String.raw", "/\\d+/", "run"],
])("a patch in the template %s`%s`", (tag, line, type) => {
  const script = `const patch = ${tag}\`${wrap(`${ADD}+${line}`)}\`; text(await tools.apply_patch(patch));`;
  expect(judge(codeModeTools(), "exec", script).type).toBe(type);
});

const replay = (tools, name, input, output) =>
  ask("chat", { tools, input: [userMessage("Go."), customCall("c", name, input), customOutput("c", output)] });

test("code mode offers apply_patch, runs it as a script, and replays it as it was called", async () => {
  const input = wrap(`${ADD}+\\d`);
  expect(judge(codeModeTools(), "apply_patch", input)).toMatchObject({
    text: scriptCalling("apply_patch", input),
    repairs: [],
  });
  const failure = "Script failed\nScript error:\napply_patch verification failed: Failed to find context 'x' in a";
  const { view, raw } = await replay(codeModeTools(), "exec", scriptCalling("apply_patch", input), failure);
  expect(JSON.parse(raw).tools.map((tool) => tool.function.name)).toContain("apply_patch");
  expect(view.steps[1].calls[0]).toMatchObject({ name: "apply_patch", arguments: { input } });
  expect(view.results[0].text).toMatch(/Hint: What follows @@/);
});

test.each([
  ["Failed to find expected lines in a:\nFailed to find context", /Hint: Read that part/],
  ["invalid hunk at line 3, 'a' is not a valid hunk header.", /Hint: Each file starts/],
  ["apply_patch verification failed: something new", /Hint: Nothing was changed/],
  ["Success. Updated the following files:\nM a", /M a$/],
])("the patch output %j", async (output, expected) => {
  const { view } = await replay(shellModeTools(), "apply_patch", wrap(ADD), output);
  expect(view.results[0].text).toMatch(expected);
});

test.each([
  [[{ type: "input_image", image_url: `data:image/png;base64,${PIXEL_PNG}` }]],
  [{ content: [{ type: "image", mimeType: "image/png", data: PIXEL_PNG }], isError: false }],
])("an image in a JSON string does not travel as text %#", async (output) => {
  const { view } = await replay(codeModeTools(), "exec", "text(1)", JSON.stringify(output));
  expect(view.results[0].text).not.toContain(PIXEL_PNG);
  expect(view.results[0].text).not.toContain('"type"');
});
