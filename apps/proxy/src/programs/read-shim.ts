import { win32 } from "node:path";

/** What a package manager's `.cmd` file passes its arguments to. Paths are whole. */
export type Shim =
  | { kind: "node"; script: string; node: string; nodePath: string | undefined }
  | { kind: "program"; path: string }
  | { kind: "volta" };

/** The lines that npm, pnpm, Yarn and Scoop write around the call, without their `@`. */
const BOILERPLATE = [
  /^(?:|echo off|setlocal|endlocal|rem\b.*|::.*|\)|\) else \()$/i,
  /^(?:goto start|:start|:find_dp0|call :find_dp0|set dp0=%~dp0|exit \/b(?: %errorlevel%)?)$/i,
  /^if exist "[^"]*\\node\.exe" \($/i,
  /^set "_prog=(?:%dp0%\\node\.exe|node)"$/i,
  /^set PATHEXT=%PATHEXT:;\.JS;=;%$/i,
  /^(?:if not defined NODE_PATH \(|set "NODE_PATH=[^"%]*(?:;%NODE_PATH%)?")$/i,
];
/** npm puts this before the call, so that Ctrl+C does not ask whether to end the batch job. */
const NPM_PREFIX = /^endLocal & goto #_undefined_# 2>NUL \|\| title %COMSPEC% & (?:set PATHEXT=\S+ & )?/i;
const NODE_CALL = /^(?:node|"%_prog%"|"(?<node>[^"]*\\node(?:\.exe)?)") +"(?<script>[^"]+)" +%\*$/i;
const PROGRAM_CALL = /^"(?<path>[^"]+\.(?:exe|cmd))" +%\*$/i;
const VOLTA_CALL = /^volta run %~n0 %\*$/i;

/** Reads a batch file in `folder`. One that does more than pass its arguments on is no shim, and has to be run. */
export function readShim(text: string, folder: string): Shim | undefined {
  const lines = text.split("\n").map((line) => line.trim().replace(/^@/, "").replace(NPM_PREFIX, ""));
  const calls = lines.filter((line) => !BOILERPLATE.some((pattern) => pattern.test(line)));
  const nodePath = /"NODE_PATH=([^"%]+)"/i.exec(text)?.[1];
  const [shim, ...alternatives] = calls.map((call) => readCall(call, folder, nodePath));
  // pnpm and Yarn write the call twice: for a Node beside the shim, and for the one on PATH.
  const isSameCall = (other: Shim | undefined): boolean =>
    shim?.kind === "node" && other?.kind === "node" && other.script === shim.script;
  return alternatives.every(isSameCall) ? shim : undefined;
}

function readCall(call: string, folder: string, nodePath: string | undefined): Shim | undefined {
  if (VOLTA_CALL.test(call)) return { kind: "volta" };
  const words = (NODE_CALL.exec(call) ?? PROGRAM_CALL.exec(call))?.groups ?? {};
  const path = wholePath(words.path, folder);
  if (path) return { kind: "program", path };
  const script = wholePath(words.script, folder);
  const node = wholePath(words.node ?? "%~dp0\\node.exe", folder);
  return script && node ? { kind: "node", script, node, nodePath } : undefined;
}

/** Nothing for a path that depends on a variable or on the working folder. */
function wholePath(written: string | undefined, folder: string): string | undefined {
  if (written === undefined) return undefined;
  const rest = written.replace(/^(?:%~dp0|%dp0%)/i, "");
  if (rest.includes("%")) return undefined;
  if (rest !== written) return win32.join(folder, rest);
  return win32.isAbsolute(written) ? written : undefined;
}
