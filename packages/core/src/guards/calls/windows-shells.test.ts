import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { addFilePatch, codeModeTools, codexRequest, shellCommandTool, shellModeTools } from "@dragoman/fixtures";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { readRequest } from "../../codex/read-request";
import { readUserShell } from "../../codex/user-shell";
import { ToolTable } from "../../tools/table";
import { CallGuard } from "./call-guard";

const hasPwsh = spawnSync("pwsh", ["-Version"]).status === 0 || process.env.CI;
const PATCH = addFilePatch("n.txt", "text(1)");
const REJECTED = expect.stringMatching(/^Not run/);
const fenced = (language, text) => `\`\`\`${language}\n${text}\n\`\`\``;

/** `[tool, arguments or input]` for a call that runs, or else the error. */
function judge(shell, name, given, tools = shellModeTools()) {
  const table = new ToolTable(readRequest(JSON.stringify(codexRequest({ tools }))));
  const verdict = new CallGuard(table, shell).judge({ id: "c", name, arguments: JSON.stringify(given) });
  if (verdict.type === "reject") return verdict.error;
  return [verdict.tool.upstreamName, verdict.tool.kind === "custom" ? verdict.text : JSON.parse(verdict.text)];
}

const runs = (cmd, options) => ["exec_command", { cmd, ...options }];
const lineOf = (words) => judge("pwsh", "exec_command", { cmd: words })[1].cmd;
const lookUp = (shell, name, given) => judge(shell, name, given)[1].cmd;

const POWERSHELL = [
  "@'\nprint('it\\'s', text(1))\nconst = tools.f(\"a\")\n'@ | python -",
  '@"\nsay "hi", don\'t text(1)\n"@ | Set-Content a.txt',
  "@'\r\n```js\r\nf(1)\r\n```\r\n'@ | Set-Content a.md",
  "if(Test-Path a){Remove-Item a}elseif($b){ls}else{pwd}",
  "if($a){$b.Trim()}",
  "if(1){ls}",
  "foreach($f in Get-ChildItem){$f.Name}",
  "for($i=0;$i -lt 3;$i++){$i}",
  "while($true){break}",
  "switch($a){1{'one'}}",
  "try{ls}catch{throw}",
  "function Twice($n){$n*2}; Twice 2",
  "function text($n){$n}",
  "param($a) $a",
  "$x = 'a'; $x.toUpper()",
  "$x = @(1,2); $x.Count",
  "[IO.File]::ReadAllText('a.txt')",
  "[Foo]::text(1)",
  "(Get-Date).ToString('s')",
  "'a'.ToUpper()",
  "Set-Location 'C:\\'; rg 'text(1)'",
  'rg "a`"text(1)" "C:\\"',
  "rg \u2018text(1)\u2019",
  "<# don't f(1) #> ls",
];

describe("a list of words", () => {
  test.each([
    ["powershell", ["Get-ChildItem", "-Recurse", "my dir"], "Get-ChildItem -Recurse 'my dir'"],
    ["powershell", ["rm", "-Confirm:$false", "-Path:a b"], "rm -Confirm:$false -Path:'a b'"],
    ["powershell", ["Remove-Item", "--", "-Force"], "Remove-Item -- '-Force'"],
    ["powershell", ["npm", "test", "--", "-Da.b"], "npm test '--' '-Da.b'"],
    ["powershell", ["Set-Content", "a", 'say "hi"'], "Set-Content a 'say \"hi\"'"],
    ["powershell", ["C:\\Program Files\\a.exe", "-v"], "& 'C:\\Program Files\\a.exe' -v"],
    ["powershell", [".\\my tools\\a.exe", "-v"], "& '.\\my tools\\a.exe' -v"],
    ["powershell", ["powershell.exe", "-NoProfile", "-Command", 'echo "$a" | sort'], 'echo "$a" | sort'],
    ["powershell", ["powershell", "-NonInteractive", "-Command", 'ls "a b"'], 'ls "a b"'],
    ["powershell", ["C:\\WINDOWS\\System32\\WindowsPowerShell\\v1.0\\powershell.exe", "-c", 'ls "a"'], 'ls "a"'],
    ["powershell", ["C:\\Program Files\\PowerShell\\7\\pwsh.exe", "-Command", 'ls "a"'], 'ls "a"'],
    ["powershell", ["C:\\mine\\pwsh.exe", "-Command", "ls"], "& 'C:\\mine\\pwsh.exe' -Command ls"],
    ["powershell", ["pwsh", "-Command", "-"], "pwsh -Command '-'"],
    ["powershell", ["bash", "-lc", "ls | wc"], "bash -lc 'ls | wc'"],
    ["bash", ["pwsh", "-Command", "echo $a"], "pwsh -Command 'echo $a'"],
    ["cmd", ["cmd.exe", "/C", "dir && cd"], "dir && cd"],
    ["cmd", ["C:\\bin\\git", "log", "--format=oneline", "src\\é"], "C:\\bin\\git log --format=oneline src\\é"],
  ])("in %s, %j is %s", (shell, cmd, line) => {
    expect(judge(shell, "exec_command", { cmd })).toEqual(runs(line));
  });

  test.each([
    ["pwsh", ["icacls", "--%", "a"]],
    ["pwsh", ["$x", "=", "1"]],
    ["pwsh", ["foreach", "a"]],
    ["pwsh", [".", "./a.ps1"]],
    ["pwsh", ["mkdir", "$env:TEMP\\a"]],
    ["pwsh", ["mkdir", "~\\a"]],
    ["pwsh", ["npm.cmd", "run", "a&b c"]],
    ["powershell", ["git", "commit", "-m", 'say "hi"']],
    ["powershell", ["git", "commit", "-m", ""]],
    ["powershell", ["robocopy", "my dir\\", "b"]],
    ["cmd", ["del", "a,b"]],
    ["cmd", ["echo", "%PATH%"]],
    ["cmd", ["type", "a b"]],
    ["cmd", ["bin/run"]],
  ])("in %s, %j is rejected", (shell, cmd) => {
    expect(judge(shell, "exec_command", { cmd })).toMatch(/in a list of words.*Write it for (PowerShell|cmd\.exe)\.$/);
  });

  test("is joined for the shell that the call asks for", () => {
    const shell = "C:\\Program Files\\PowerShell\\7\\pwsh.exe";
    expect(judge("bash", "exec_command", { cmd: ["echo", "it's"], shell })).toEqual(runs("echo 'it''s'", { shell }));
  });

  test.each([
    ["C:\\work", "powershell"],
    ["/work", "pwsh"],
  ])("in the folder %s, Codex's powershell is %s", (cwd, shell) => {
    const text = `<environment_context>\n<cwd>${cwd}</cwd>\n<shell>powershell</shell>\n</environment_context>`;
    expect(readUserShell([{ role: "user", content: [{ text }] }])).toBe(shell);
  });
});

describe("text", () => {
  test.each(POWERSHELL)("%j is PowerShell, however it comes", (cmd) => {
    expect(judge("powershell", "exec_command", { cmd })).toEqual(runs(cmd));
    expect(judge("powershell", "exec", { input: cmd })).toEqual(runs(cmd));
    expect(judge("powershell", "shell", { script: cmd }, [shellCommandTool()])).toEqual([
      "shell_command",
      { command: cmd },
    ]);
    const script = `text(await tools.exec_command(${JSON.stringify({ cmd })}));`;
    expect(judge("powershell", "exec", { cmd }, codeModeTools())).toEqual(["exec", script]);
  });

  test.each([
    "const $a = 1",
    "if(a){console.log(1)}",
    "if ($a) { const b = 1; }",
    "try{run()}catch{}",
    "for(a of b){f(a)}",
    "[1,2].map(String)",
    "$a.map((b) => b)",
    "f('it\\'s'); await tools.exec_command({cmd: 'ls'})",
    "x = `it's`; text(x)",
  ])("%j is JavaScript, and reaches no shell", (input) => {
    for (const shell of ["powershell", "cmd"]) expect(judge(shell, "exec", { input })).toEqual(REJECTED);
  });

  test("a script is known even where a shell would misread its quotes", () => {
    const cmd = "a = 'it\\'s'; text(await tools.exec_command({cmd: a}))";
    for (const shell of ["powershell", "bash"]) expect(judge(shell, "exec_command", { cmd })).toEqual(REJECTED);
  });

  const LABELS = {
    powershell: ["powershell", "PowerShell", "pwsh", "ps1"],
    cmd: ["cmd", "bat", "batch"],
    bash: ["bash"],
  };
  test.each(Object.keys(LABELS))("in %s, only a fence for that shell runs", (shell) => {
    for (const label of Object.values(LABELS).flat()) {
      const isOwn = LABELS[shell].includes(label);
      const input = fenced(label, "dir");
      expect(judge(shell, "exec_command", { cmd: input })).toEqual(isOwn ? runs("dir") : REJECTED);
      const script = ["exec", 'text(await tools.exec_command({"cmd":"dir"}));'];
      expect(judge(shell, "exec", { input }, codeModeTools())).toEqual(isOwn ? script : REJECTED);
    }
  });

  test.each(["cd a\r\ndel b", "for %%f in (*) do echo %%f"])("the batch file %j is no command line", (text) => {
    expect(judge("cmd", "exec_command", { cmd: fenced("bat", text) })).toContain("one command line");
  });

  test.each([
    `@'\n${PATCH}\n'@ | apply_patch`,
    `apply_patch @'\n${PATCH}\n'@`,
    ["powershell", "-Command", `apply_patch <<'EOF'\n${PATCH}\nEOF`],
  ])("%j is a patch", (input) => {
    expect(judge("powershell", "apply_patch", { input })).toEqual([
      "apply_patch",
      expect.stringContaining(PATCH.trim()),
    ]);
  });

  test("a tool named for commands is not taken for cmd.exe", () => {
    expect(judge("powershell", "run_cmd", { command: "ls" })).toEqual(runs("ls"));
  });

  test("cmd looks at files with its own commands", () => {
    expect(lookUp("cmd", "Read", { path: "src/a.ts" })).toBe("type src\\a.ts");
    expect(judge("cmd", "Read", { path: 'a" & del "b' })).toMatch(/^Not run/);
    expect(lookUp("cmd", "list_dir", { path: "src" })).toBe("dir /a src");
    expect(lookUp("cmd", "Grep", { pattern: 'a "b\\"' })).toBe("rg -n -e a\\x20\\x22b\\x22 .");
  });
});

describe.skipIf(!hasPwsh || process.platform === "win32")("the real pwsh", { timeout: 120_000 }, () => {
  /** Runs all the lines in one process, and gives what each printed. */
  function runAll(lines) {
    const folder = mkdtempSync(join(tmpdir(), "pwsh-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    mkdirSync(join(folder, "my tools"));
    writeFileSync(join(folder, "my tools/it's [a].txt"), "one\ntwö\nthree\n");
    writeFileSync(
      join(folder, "words"),
      '#!/bin/sh\nfor word; do printf %s "$word" | od -An -v -tx1 | tr -d " \\n"; echo; done',
      { mode: 0o755 },
    );
    symlinkSync("../words", join(folder, "my tools/words"));
    writeFileSync(join(folder, "lines.json"), JSON.stringify(lines.map((line) => line.replace("FOLDER", folder))));
    const script = `$ErrorActionPreference = 'Stop'
      $all = foreach ($line in Get-Content -Raw lines.json | ConvertFrom-Json) {
        try { , @(Invoke-Expression $line | ForEach-Object { "$_" }) } catch { "$_" }
      }
      ConvertTo-Json @($all)`;
    const env = {
      PATH: process.env.PATH,
      HOME: folder,
      POWERSHELL_TELEMETRY_OPTOUT: "1",
      POWERSHELL_UPDATECHECK: "Off",
    };
    return JSON.parse(execFileSync("pwsh", ["-NoProfile", "-Command", script], { cwd: folder, env, encoding: "utf8" }));
  }

  test("gives a program and a cmdlet exactly the words of a list", () => {
    const pieces = [..."'\"`$,@-.:\\/ \n#*?(){}[]=%;&|~+a1é\u2018\u2019\u201a\u201b\u201c\u201d\u2013"];
    const more = ["--", "--%", "-D", "-a:", "$x", "$(1)", "$true", "007", "1kb", "0x1", "1e3", "words"];
    const word = fc.array(fc.constantFrom(...pieces, ...more), { maxLength: 4 }).map((parts) => parts.join(""));
    const lists = fc.sample(fc.array(word, { minLength: 1, maxLength: 4 }), { seed: 1, numRuns: 300 });
    const hex = (text) => Buffer.from(text).toString("hex");
    const cases = lists
      .flatMap((words, index) => {
        const values = words.filter((each) => !each.startsWith("-"));
        return [
          { line: lineOf([index % 2 ? "./words" : "/FOLDER/my tools/words", ...words]), printed: words.map(hex) },
          { line: lineOf(["Write-Output", "first", ...values]), printed: ["first", ...values] },
        ];
      })
      .filter(({ line }) => line !== undefined);

    expect(cases.length).toBeGreaterThan(400);
    const printed = runAll(cases.map(({ line }) => line));
    expect(cases.map(({ line }, index) => ({ line, printed: printed[index] }))).toEqual(cases);
  });

  test("takes flags for flags, runs the advised commands, and parses all that is said to be PowerShell", () => {
    const path = "my tools/it's [a].txt";
    const parse = (text) => `$null = [scriptblock]::Create('${text.replace(/['\u2018\u2019]/g, "$&$&")}')`;
    const cases = [
      [lineOf(["Get-ChildItem", "-Recurse", "-Name", "-Filter:*.txt"]), [path]],
      [lineOf(["Get-Content", "-LiteralPath", path, "-Raw:$false", "-Tail", "1"]), ["three"]],
      [lineOf(["Write-Output", "--", "-NoEnumerate"]), ["-NoEnumerate"]],
      [lookUp("powershell", "Read", { path: `~/${path}`, offset: 2, limit: 1 }), ["twö"]],
      ...POWERSHELL.map((text) => [parse(text), []]),
    ];
    expect(runAll(cases.map(([line]) => line))).toEqual(cases.map(([, printed]) => printed));
  });
});
