import fs from "node:fs";
import { dirname, resolve } from "node:path";
import { draftPath, removeLeftDrafts } from "./drafts";
import { hasCode } from "./setup-error";

export interface WriteOptions {
  /** Default: the mode that the file has, or the usual one for a new file. */
  mode?: number | undefined;
  /** A file that is there already stays, so that processes that write at once agree on one content. */
  onlyIfNew?: boolean;
  /** It need not outlast a power cut, so it is worth no wait for the disk or for another program. */
  isDisposable?: boolean;
}

export interface FileContent extends WriteOptions {
  path: string;
  data: string | Buffer;
}

const IN_USE = ["EPERM", "EBUSY", "EACCES"];
const MOST_TRIES = 20;
const PAUSE_MS = 100;

/**
 * Writes each file whole, through any link, or throws. None is replaced until the disk has taken all of them, and then
 * they are replaced in order. It is synchronous, so that no exit of ours falls in between.
 */
export function replaceFiles(files: readonly FileContent[]): void {
  const drafts: string[] = [];
  try {
    const steps = files.map((file) => ({ file, finish: namingFile(file, () => prepare(file, drafts)) }));
    for (const { file, finish } of steps) namingFile(file, finish);
  } finally {
    for (const draft of drafts) fs.rmSync(draft, { force: true });
  }
}

export function replaceFile(path: string, data: string | Buffer, options: WriteOptions = {}): void {
  replaceFiles([{ path, data, ...options }]);
}

/** A home that cannot be written to only costs the work of making the content again. */
export function saveCache(path: string, data: string): void {
  try {
    fs.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    replaceFile(path, data, { isDisposable: true });
  } catch {}
}

/** Writes the file's draft, adds it to `drafts`, and returns the step that puts it in place. */
function prepare(file: FileContent, drafts: string[]): () => void {
  const old = fs.statSync(file.path, { throwIfNoEntry: false });
  // A pipe or a device, such as /dev/stdout, has no content to keep and must stay what it is.
  if (old && !old.isFile()) return () => fs.writeFileSync(file.path, file.data);
  const target = linkTarget(file.path);
  removeLeftDrafts(dirname(target));
  const draft = draftPath(target);
  const mode = file.mode ?? old?.mode;
  const descriptor = fs.openSync(draft, "wx", mode);
  drafts.push(draft);
  try {
    if (old) tolerating(() => fs.fchownSync(descriptor, old.uid, old.gid));
    if (mode !== undefined) tolerating(() => fs.fchmodSync(descriptor, mode));
    // Unlike a single `write`, this goes on after a short write, and so meets the error.
    fs.writeFileSync(descriptor, file.data);
    if (!file.isDisposable) fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
  return () => (file.onlyIfNew ? linkIfNew(draft, target) : rename(draft, target, file.isDisposable ? 1 : MOST_TRIES));
}

/** The file behind any links, even if it does not exist yet. */
export function linkTarget(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  if (fs.statSync(path, { throwIfNoEntry: false })) return fs.realpathSync(path);
  return linkTarget(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)));
}

/** Only root may give a file away, and some file systems have no owners or modes. */
function tolerating(change: () => void): void {
  try {
    change();
  } catch (error) {
    if (!["EPERM", "EINVAL", "ENOSYS", "ENOTSUP"].some((code) => hasCode(error, code))) throw error;
  }
}

function linkIfNew(draft: string, target: string): void {
  try {
    fs.linkSync(draft, target);
  } catch (error) {
    if (!hasCode(error, "EEXIST")) throw error;
  }
}

/** Windows refuses while any program has the file open, as virus scanners and Codex do for a moment. */
function rename(draft: string, target: string, triesLeft: number): void {
  try {
    fs.renameSync(draft, target);
  } catch (error) {
    const mayPass = process.platform === "win32" && IN_USE.some((code) => hasCode(error, code));
    if (!mayPass || triesLeft === 1) throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    rename(draft, target, triesLeft - 1);
  }
}

/** The system's error names a draft, or no file at all. It keeps its code. */
function namingFile<Result>({ path }: FileContent, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    if (error instanceof Error && "syscall" in error) {
      error.message = `Cannot write ${path} (${error.message.split(",")[0]}), so it was left as it was.`;
    }
    throw error;
  }
}
