import { execFileSync } from "node:child_process";
import { expect, onTestFinished, test, vi } from "vitest";
import which from "which";
import { scratchFolder } from "../testing/machine";
import { pipeKeyExample, quoteArgument, userShell } from "./user-shell";

const hasPowerShell = which.sync("pwsh", { nothrow: true }) !== null || process.env.CI;
const IN_CMD = { PROMPT: "$P$G", USERPROFILE: "C:\\Users\\zoe", PSModulePath: "C:\\Windows\\Modules" };

test.each([
  ["darwin", { SHELL: "/bin/zsh" }, "posix"],
  ["linux", { SHELL: "/usr/bin/pwsh" }, "powershell"],
  ["win32", {}, "powershell"],
  ["win32", IN_CMD, "cmd"],
  ["win32", { ...IN_CMD, PSModulePath: "C:\\Users\\Zoe\\Documents\\PowerShell\\Modules" }, "powershell"],
  ["win32", { ...IN_CMD, MSYSTEM: "MINGW64" }, "posix"],
])("on %s, %j is %s", (platform, env, shell) => {
  const spy = vi.spyOn(process, "platform", "get").mockReturnValue(platform);
  onTestFinished(() => spy.mockRestore());
  expect(userShell(env)).toBe(shell);
});

test.skipIf(!hasPowerShell)("PowerShell reads each quoted word back whole", () => {
  const words = ["C:\\Zoë's files\\a.json", "it’s", "$HOME", "a,b", "@cf/x", "1kb", "-a.b", "-m", "a;b", "ollama/q:8b"];
  const script = `function Show { $args | ForEach-Object { "$_" } }; Show ${words.map((word) => quoteArgument(word, "powershell")).join(" ")}`;
  const env = { PATH: process.env.PATH, HOME: scratchFolder(), LANG: "C.UTF-8", POWERSHELL_TELEMETRY_OPTOUT: "1" };
  const output = execFileSync("pwsh", ["-NoProfile", "-Command", script], { env, encoding: "utf8" });
  expect(output.trimEnd().split("\n")).toEqual(words);
});

test.each([
  ["C:\\reports\\a.json", "C:\\reports\\a.json"],
  ["C:\\My files\\", '"C:\\My files\\\\"'],
  ['a "b" & c', '"a ""b"" & c"'],
  ["a%PATH%b", '"a"^%"PATH"^%"b"'],
])("cmd gets %s as %s", (word, typed) => {
  expect(quoteArgument(word, "cmd")).toBe(typed);
});

test("a key is piped in each shell's own words", () => {
  expect(["posix", "powershell", "cmd"].map((shell) => pipeKeyExample("groq", shell))).toEqual([
    "printenv MY_KEY | dragoman add groq",
    "$env:MY_KEY | dragoman add groq",
    "echo %MY_KEY%| dragoman add groq",
  ]);
});
