import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { addFilePatch, callTool } from "@dragoman/fixtures";
import { describe, expect } from "vitest";
import { DONE } from "../testing/models";
import { testWithCodex } from "../testing/pairings";

const hasPwsh = spawnSync("pwsh", ["-Version"]).status === 0 || process.env.CI;
const QUIET = { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" };

describe.skipIf(!hasPwsh)("with PowerShell", () => {
  testWithCodex(
    "a patch in a folder, a list of words and a here-string all run",
    { wires: ["chat"], config: { shell_environment_policy: { set: QUIET } } },
    async ({ provider, codex, turn, results }) => {
      const shell = "pwsh";
      mkdirSync(join(codex.workspace, "sub"));
      provider.play([
        callTool("exec_command", { cmd: addFilePatch("note.txt", "it's $x"), workdir: "sub", shell }),
        callTool("exec_command", { cmd: ["Get-ChildItem", "-Recurse", "-Name"], shell }),
        callTool("exec_command", { cmd: "@'\nit's text(1)\n'@ | Set-Content here.txt", shell }),
        DONE,
      ]);
      await turn();

      expect(codex.readFile("sub/note.txt")).toBe("it's $x\n");
      expect(results()[1]).toContain(join("sub", "note.txt"));
      expect(codex.readFile("here.txt")).toBe("it's text(1)\n");
    },
  );
});
