import { codeModeTools, customCall, customOutput, inputText, userMessage } from "@dragoman/fixtures";
import { expect, test } from "vitest";
import { ask } from "../testing/ask";

const failed = (error) => [
  inputText("Script failed\nWall time 0.0 seconds\nOutput:\n"),
  inputText(`Script error:\n${error}`),
];
const COMPLETED = "Script completed\nWall time 0.1 seconds\nOutput:\n";

test.each([
  ["await tools.apply_patch({input: p})", failed("expects a string"), /Hint: .*as a string/],
  ['import fs from "fs"', failed("Unsupported import in exec: fs"), /Hint: There are no modules/],
  ['require("fs")', failed("ReferenceError: require is not defined"), /Hint: There are no modules/],
  ["console.log(1)", failed("ReferenceError: console is not defined"), /Hint: There is no console/],
  ["git status", failed("SyntaxError: Unexpected identifier"), /Hint: exec runs JavaScript/],
  ["await tools.exec_command({})", COMPLETED, /Hint: .*printed nothing/],
  ["text(1)", [inputText(COMPLETED), inputText("1")], /1$/],
  ["await tools.x()", failed("TypeError: tools.x is not a function"), /function$/],
])("the output of %j", async (script, output, expected) => {
  const input = [userMessage("Go."), customCall("c", "exec", script), customOutput("c", output)];
  const { view } = await ask("chat", { tools: codeModeTools(), input });
  expect(view.results[0].text).toMatch(expected);
  expect(view.steps[1].calls[0].arguments).toEqual({ input: script });
});

test.each([
  ["exec_command", "cmd"],
  ["shell_command", "command"],
])("the hint for a command names %s where Codex has that", async (name, key) => {
  const input = [userMessage("Go."), customCall("c", "exec", "git status"), customOutput("c", failed("SyntaxError"))];
  const { view } = await ask("chat", { tools: codeModeTools([name]), input });
  expect(view.results[0].text).toContain(`tools.${name}({ ${key}: `);
});

test.each(["TOOL_NAME", "exec_command", "shell", "bash"])(
  "a script that calls tools.%s learns the name",
  async (guess) => {
    const error = failed(`TypeError: tools.${guess} is not a function`);
    const input = [userMessage("Go."), customCall("c", "exec", `await tools.${guess}({})`), customOutput("c", error)];
    const { view } = await ask("chat", { tools: codeModeTools(["shell_command"]), input });
    expect(view.results[0].text).toContain("tools.shell_command({ command: ");
  },
);
