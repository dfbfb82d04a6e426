import { expect, test } from "vitest";
import { readShim } from "./read-shim";

const FOLDER = "C:\\Zoë & 100%\\bin";
const read = (text: string) => readShim(text.replaceAll("\n", "\r\n"), FOLDER);

const npm = (script: string) => String.raw`@ECHO off
GOTO start
:find_dp0
SET dp0=%~dp0
EXIT /b
:start
SETLOCAL
CALL :find_dp0

IF EXIST "%dp0%\node.exe" (
  SET "_prog=%dp0%\node.exe"
) ELSE (
  SET "_prog=node"
  SET PATHEXT=%PATHEXT:;.JS;=;%
)

endLocal & goto #_undefined_# 2>NUL || title %COMSPEC% & "%_prog%"  "%dp0%${script}" %*
`;

const TWO_CALLS = String.raw`@IF EXIST "%~dp0\node.exe" (
  "%~dp0\node.exe"  "%~dp0\global\5\codex.js" %*
) ELSE (
  @SETLOCAL
  @SET PATHEXT=%PATHEXT:;.JS;=;%
  node  "%~dp0\global\5\codex.js" %*
)
`;

const NODE_PATH = String.raw`@SETLOCAL
@IF NOT DEFINED NODE_PATH (
  @SET "NODE_PATH=C:\a;C:\b"
) ELSE (
  @SET "NODE_PATH=C:\a;C:\b;%NODE_PATH%"
)
`;

test.each([
  ["npm, global", npm("\\node_modules\\codex.js"), { script: `${FOLDER}\\node_modules\\codex.js` }],
  ["npm, in .bin", npm("\\..\\@openai\\codex.js"), { script: "C:\\Zoë & 100%\\@openai\\codex.js" }],
  ["Yarn", TWO_CALLS, { script: `${FOLDER}\\global\\5\\codex.js` }],
  ["pnpm", NODE_PATH + TWO_CALLS, { script: `${FOLDER}\\global\\5\\codex.js`, nodePath: "C:\\a;C:\\b" }],
  ["pnpm, with its own Node", '@"D:\\n\\node.exe"  "D:\\c.js" %*', { script: "D:\\c.js", node: "D:\\n\\node.exe" }],
])("finds the script in the shim of %s", (_name, text, expected) => {
  expect(read(text)).toEqual({ kind: "node", node: `${FOLDER}\\node.exe`, ...expected });
});

test.each([
  ["Yarn", '@"%~dp0\\..\\.bin\\codex.cmd"   %*\n', { kind: "program", path: "C:\\Zoë & 100%\\.bin\\codex.cmd" }],
  ["Scoop", '@rem C:\\s\\codex.exe\n@"C:\\s\\codex.exe"  %*\n', { kind: "program", path: "C:\\s\\codex.exe" }],
  ["Volta", "@echo off\nvolta run %~n0 %*\n", { kind: "volta" }],
])("finds what the shim of %s leads to", (_name, text, expected) => {
  expect(read(text)).toEqual(expected);
});

test.each([
  ["sets a variable", '@set CODEX_HOME=D:\\work\n@node "%~dp0\\codex.js" %*'],
  ["adds an argument", '@node "%~dp0\\codex.js" --profile work %*'],
  ["gives Node a flag", '@node --no-warnings "%~dp0\\codex.js" %*'],
  ["runs two programs", '@node "%~dp0\\first.js" %*\n@node "%~dp0\\codex.js" %*'],
  ["reads a variable", '@node "%APPDATA%\\codex.js" %*'],
  ["names a relative path", '@node "codex.js" %*'],
  ["runs Python", '@SET AZ_INSTALLER=MSI\n"%~dp0\\..\\python.exe" -IBm azure.cli %*'],
  ["is empty", ""],
])("a batch file that %s is no shim", (_name, text) => {
  expect(read(text)).toBeUndefined();
});
