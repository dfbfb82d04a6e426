import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  closeSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** With a space and letters beyond ASCII, as the folders of real users have. */
export const USER = "C:\\users\\José Ōta";
export const PROJECT = `${USER}\\project`;
const NPM = `${USER}\\npm`;
const MAIN = `${NPM}\\dragoman\\main.js`;

/** Wine's cmd cannot run the shim that npm writes. This one names Codex's script in the same way. */
const CODEX_SHIM = '@ECHO off\r\nSET dp0=%~dp0\r\nnode "%dp0%\\node_modules\\@openai\\codex\\bin\\codex.js" %*\r\n';

/** Wine 8 fails to connect a socket on which keep-alive was set. */
const PRELOAD = `import { Socket } from "node:net";
import "./no-outside-hosts.mjs";
Object.assign(Socket.prototype, { setKeepAlive() { return this; } });
`;

export interface Run {
  code: number | null;
  output: string;
}

/** A Windows of its own, in a scratch folder, on which Node, Codex and the built CLI are installed. */
export class WineMachine {
  private readonly root = mkdtempSync(join(tmpdir(), "dragoman-wine-"));
  private readonly env: NodeJS.ProcessEnv = {
    PATH: process.env.PATH,
    HOME: this.root,
    LC_ALL: "C.UTF-8",
    WINEPREFIX: join(this.root, "prefix"),
    WINEDEBUG: "-all",
    // Wine would offer to download its .NET and its browser.
    WINEDLLOVERRIDES: "mscoree,mshtml=",
    WINEPATH: `C:\\node;${NPM}`,
    NODE_OPTIONS: "--import=file:///C:/preload.mjs",
    CODEX_HOME: `${USER}\\codex`,
    DRAGOMAN_HOME: `${USER}\\dragoman`,
  };
  private runs = 0;

  /** `programs` is the folder that check.sh fills. */
  install(programs: string): void {
    // Debian's server begins to shut down after each program, and one that starts just then can fail.
    mkdirSync(join(this.root, "prefix"));
    execFileSync("wineserver", ["--persistent=60"], { env: this.env, stdio: "ignore" });
    // Node refuses the Windows 7 that Wine starts as.
    execFileSync("wine", ["winecfg", "-v", "win10"], { env: this.env, stdio: "ignore" });
    this.addRandomNumberLibrary();
    // Wine's PowerShell runs nothing. Without it, Codex takes cmd, which lacks the `cat` that the demo uses.
    this.remove("C:\\windows\\system32\\WindowsPowerShell");
    this.write(`${NPM}\\cat.cmd`, "@type %1\r\n");
    this.write("C:\\preload.mjs", PRELOAD);
    cpSync("tooling/no-outside-hosts.mjs", this.path("C:\\no-outside-hosts.mjs"));

    symlinkSync(join(programs, "node"), this.path("C:\\node"));
    symlinkSync(join(programs, "npm/node_modules"), this.path(`${NPM}\\node_modules`));
    this.write(`${NPM}\\codex.cmd`, CODEX_SHIM);
    cpSync("apps/cli/dist", dirname(this.path(MAIN)), { recursive: true });
    this.write(`${NPM}\\dragoman\\package.json`, '{ "type": "module" }');
    mkdirSync(this.path(PROJECT));
  }

  write(windowsPath: string, text: string): void {
    mkdirSync(dirname(this.path(windowsPath)), { recursive: true });
    writeFileSync(this.path(windowsPath), text);
  }

  remove(windowsPath: string): void {
    rmSync(this.path(windowsPath), { recursive: true, force: true });
  }

  dragoman(args: string[], variables: NodeJS.ProcessEnv = {}): Promise<Run> {
    return this.run(["node", MAIN, ...args], variables);
  }

  /** Plain Codex, as the App would start it. */
  codex(args: string[], variables: NodeJS.ProcessEnv = {}): Promise<Run> {
    return this.run(["node", `${NPM}\\node_modules\\@openai\\codex\\bin\\codex.js`, ...args], variables);
  }

  /** Ends the programs of this machine, and no others: each prefix has a server of its own. */
  destroy(): void {
    for (const flag of ["--kill", "--wait"]) spawnSync("wineserver", [flag], { env: this.env });
    rmSync(this.root, { recursive: true, force: true });
  }

  private async run(command: string[], variables: NodeJS.ProcessEnv): Promise<Run> {
    // A Windows Node cannot use a pipe of the host as its output.
    const log = join(this.root, `run-${++this.runs}.log`);
    const file = openSync(log, "a");
    const env = { ...this.env, ...variables };
    const child = spawn("wine", command, { cwd: this.path(PROJECT), env, stdio: ["ignore", file, file] });
    closeSync(file);
    const [code] = (await once(child, "exit")) as [number | null];
    return { code, output: readFileSync(log, "utf8") };
  }

  private path(windowsPath: string): string {
    return join(this.root, "prefix/drive_c", ...windowsPath.split("\\").slice(1));
  }

  /** Rust's standard library imports ProcessPrng, which Wine 8 has only under its older name. */
  private addRandomNumberLibrary(): void {
    const exportsFile = join(this.root, "exports.def");
    writeFileSync(exportsFile, "EXPORTS ProcessPrng=advapi32.SystemFunction036\n");
    const library = this.path("C:\\windows\\system32\\bcryptprimitives.dll");
    execFileSync("x86_64-w64-mingw32-ld", ["--dll", "--entry=0", "--output", library, exportsFile]);
  }
}
