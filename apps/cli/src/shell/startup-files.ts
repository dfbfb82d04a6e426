import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { findSecretVariables, type Secrets } from "./secrets";
import { posixStart, powerShellStart, readShellVariables, type ShellStart } from "./shell-variables";

/** What startup files set. A shell that does not answer counts as leaking. */
export interface Leaks {
  names: string[];
  isLeaking: boolean;
}

/** A snapshot holds aliases and functions too, so they are listed as one more variable. */
const DEFINITIONS = "dragoman_definitions";
const LIST_DEFINITIONS = `${DEFINITIONS}=$(alias; typeset -f)`;

/** Finds the keys that each way of starting a shell brings back. The model may ask Codex for any shell. */
export class StartupFiles {
  private readonly isWindows = process.platform === "win32";
  private readonly home: string;

  /** `env` must hold no key itself. */
  constructor(
    private readonly env: NodeJS.ProcessEnv,
    private readonly secrets: Secrets,
  ) {
    this.home = env.HOME || homedir();
  }

  ofLoginShells(): Promise<Leaks> {
    return this.ask([...this.posixStarts("-lc"), ...this.powerShells().map(powerShellStart)]);
  }

  /** The App takes its own environment from an interactive shell. */
  ofInteractiveShells(): Promise<Leaks> {
    return this.ask(this.posixStarts("-ic"));
  }

  /** For a snapshot, Codex has a login shell that is not interactive read the file of interactive ones. */
  ofSnapshots(): Promise<Leaks> {
    const starts = [
      posixStart("bash", "-lc", `. ~/.bashrc; ${LIST_DEFINITIONS}`),
      posixStart("zsh", "-lc", `. "\${ZDOTDIR:-$HOME}/.zshrc"; ${LIST_DEFINITIONS}`),
    ];
    return this.ask(this.isWindows ? [] : starts);
  }

  async isBashEnvLeaking(): Promise<boolean> {
    return Boolean(this.env.BASH_ENV) && (await this.ask([posixStart("bash", "-c")])).isLeaking;
  }

  async isZshenvLeaking(): Promise<boolean> {
    const hasFile = [this.env.ZDOTDIR, this.home].some((folder) => folder && existsSync(join(folder, ".zshenv")));
    return hasFile && (await this.ask([posixStart("zsh", "-c")])).isLeaking;
  }

  /** On Windows, `bash` may start a whole Linux. */
  private posixStarts(flags: string): ShellStart[] {
    return this.isWindows ? [] : ["sh", "bash", "zsh"].map((shell) => posixStart(shell, flags));
  }

  /** PowerShell is slow to start, so elsewhere than on Windows it is asked only if it has a folder for profiles. */
  private powerShells(): string[] {
    if (this.isWindows) return ["pwsh", "powershell"];
    return existsSync(join(this.env.XDG_CONFIG_HOME || join(this.home, ".config"), "powershell")) ? ["pwsh"] : [];
  }

  private async ask(starts: ShellStart[]): Promise<Leaks> {
    // ZDOTDIR is often set by `~/.zshenv`, so the App's zsh starts without it, and reads that file.
    const asInTheApp = starts
      .filter(({ shell }) => shell === "zsh" && this.env.ZDOTDIR)
      .map((start) => ({ ...start, variables: { ZDOTDIR: undefined } }));
    const answers = await Promise.all([...starts, ...asInTheApp].map((start) => readShellVariables(start, this.env)));
    const names = answers.flatMap((variables) => findSecretVariables(variables ?? {}, this.secrets));
    return {
      names: names.filter((name) => name !== DEFINITIONS),
      isLeaking: names.length > 0 || answers.includes(undefined),
    };
  }
}
