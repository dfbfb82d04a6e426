import { writeArguments } from "../codex/arguments";
import { type ExecReport, execCodex } from "../codex/exec";
import type { Executable } from "../codex/find";
import { type Overrides, writeOverrides } from "../codex/overrides";
import { type Ended, runProgram } from "../system/run-program";
import type { Place } from "./place";

/** Codex asks nothing, and contacts nobody but its model's provider. */
const ISOLATION: Overrides = {
  approval_policy: "never",
  allow_login_shell: false,
  check_for_update_on_startup: false,
  web_search: "disabled",
  "analytics.enabled": false,
  "features.apps": false,
  "features.plugins": false,
  "features.remote_plugin": false,
  "features.shell_snapshot": false,
  "features.daemon_auto_start": false,
};

/** Commands may write only in their place. */
export const SANDBOXED: Overrides = {
  sandbox_mode: "workspace-write",
  // The user's repository may be there, and so is what a run is compared with.
  "sandbox_workspace_write.exclude_slash_tmp": true,
  // Unless a sandbox is chosen, Codex on Windows turns `workspace-write` into `read-only`. The other one, `elevated`,
  // needs an administrator to set up each new home.
  "windows.sandbox": "unelevated",
};

export interface Job {
  prompt: string;
  model: string;
  settings?: Overrides;
}

/** The real Codex, with none of the user's own settings. */
export class IsolatedCodex {
  constructor(
    private readonly executable: Executable,
    private readonly settings: Overrides,
  ) {}

  turn({ prompt, model, settings }: Job, { cwd, env }: Place, signal: AbortSignal): Promise<ExecReport> {
    // Codex would read the instructions of a project around the place.
    const overrides = writeOverrides({ ...ISOLATION, project_root_markers: [], ...this.settings, ...settings });
    const args = writeArguments({ overrides, rest: ["--skip-git-repo-check", "--model", model, "--", prompt] });
    return execCodex(this.executable, args, { cwd, env, signal });
  }

  /** A check runs what a model wrote, so it may do no more than the model could. */
  command(words: string[], { cwd, env }: Place, signal: AbortSignal): Promise<Ended> {
    const overrides = writeOverrides({ ...ISOLATION, ...this.settings });
    const args = ["sandbox", ...writeArguments({ overrides, rest: ["--", ...words] })];
    return runProgram(this.executable, args, { cwd, env, signal });
  }
}
