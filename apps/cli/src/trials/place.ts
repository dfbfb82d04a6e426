import { chmod, mkdir, mkdtemp, readdir, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { withVariables } from "@dragoman/proxy/home";
import { codexEnvironment } from "../codex/environment";

export type Files = Record<string, string | Uint8Array>;

/** Where one run of Codex happens. */
export interface Place {
  workspace: string;
  /** Where Codex starts: the workspace, or a folder in it. */
  cwd: string;
  codexHome: string;
  /** Gives Codex its home and its temporary folder here. */
  env: NodeJS.ProcessEnv;
}

/** Lends the work an empty folder, and removes it afterwards. */
export async function inScratchFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  // The temporary folder is behind a link on macOS, and often has a short name on Windows.
  const folder = await realpath(await mkdtemp(join(tmpdir(), "dragoman-trial-")));
  return work(folder).finally(() => remove(folder));
}

/** Clears the last run's place in this folder. With the same paths, a provider's cache serves the next run too. */
export async function makePlace(folder: string, env: NodeJS.ProcessEnv, files: Files = {}): Promise<Place> {
  const root = join(folder, "run");
  const workspace = join(root, "workspace");
  const codexHome = join(root, "codex");
  // Codex refuses to create its helper programs in a home that lies under its temporary folder.
  const temporary = join(root, "temporary");
  await remove(root);
  for (const path of [workspace, codexHome, temporary]) await mkdir(path, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(workspace, name)), { recursive: true });
    await writeFile(join(workspace, name), content);
  }
  const variables = { CODEX_HOME: codexHome, TMPDIR: temporary, TEMP: temporary, TMP: temporary };
  return { workspace, cwd: workspace, codexHome, env: withVariables(codexEnvironment(env), variables) };
}

function remove(path: string): Promise<void> {
  const attempt = (): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 3 });
  return attempt().catch(() => makeWritable(path).then(attempt));
}

/** Nothing can be removed from a read-only folder, such as those of Go's cache. Links are not followed. */
async function makeWritable(folder: string): Promise<void> {
  // The failed removal may still be at work, so a folder can vanish.
  const entries = await chmod(folder, 0o700)
    .then(() => readdir(folder, { withFileTypes: true }))
    .catch(() => []);
  for (const entry of entries) if (entry.isDirectory()) await makeWritable(join(folder, entry.name));
}
