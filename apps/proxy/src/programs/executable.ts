import { existsSync } from "node:fs";
import { open, readFile } from "node:fs/promises";
import { delimiter, dirname, join, parse } from "node:path";
import { asObject, asString, parseJson } from "@dragoman/core/internal";
import type { Environment } from "../home/paths";
import { findProgram } from "./find-program";
import { readShim } from "./read-shim";
import { IS_WINDOWS } from "./search-path";

/** How to start a program. */
export interface Executable {
  /** A whole path. */
  command: string;
  /** What comes before the program's own arguments. */
  args: string[];
  /** What its shim would have set. */
  variables?: Record<string, string>;
  /** Whether it looks for the real program, or for an interpreter, by itself. */
  isWrapper?: boolean;
}

const BATCH_FILE = /\.(?:cmd|bat)$/i;
const NODE_SCRIPT = /^#! ?\/usr\/bin\/env node\r?\n/;
/** Yarn's global shim leads to a second one. A longer chain is likely a loop. */
const MOST_SHIMS = 4;

/**
 * How to start the program at this whole path. A shim is read rather than run: cmd.exe takes no line break and at most
 * 8,191 characters, and a shim would take its `node` from the working folder.
 */
export async function executableAt(path: string, env: Environment, shimsLeft = MOST_SHIMS): Promise<Executable> {
  if (IS_WINDOWS && BATCH_FILE.test(path)) {
    const target = shimsLeft > 0 ? await followShim(path, env, shimsLeft - 1) : undefined;
    return target ?? { command: path, args: [], isWrapper: true };
  }
  const { dir, name } = parse(path);
  // Bun's shim is a program, with a file beside it that names the script and `node`.
  if (IS_WINDOWS && existsSync(join(dir, `${name}.bunx`))) return { command: path, args: [], isWrapper: true };
  const start = await readStart(path).catch(() => "");
  if (!NODE_SCRIPT.test(start)) return { command: path, args: [], isWrapper: start.startsWith("#!") };
  return { command: (await findProgram("node", env)) ?? process.execPath, args: [path] };
}

async function followShim(path: string, env: Environment, shimsLeft: number): Promise<Executable | undefined> {
  const shim = readShim(await readFile(path, "utf8").catch(() => ""), dirname(path));
  if (!shim) return undefined;
  if (shim.kind !== "node") {
    const target = shim.kind === "volta" ? await findVoltaShim(path) : shim.path;
    return target && existsSync(target) ? executableAt(target, env, shimsLeft) : undefined;
  }
  // A path in the console's code page does not read as UTF-8, and is left to cmd.exe.
  if (!existsSync(shim.script)) return undefined;
  const nodePath = [shim.nodePath, env.NODE_PATH].filter(Boolean).join(delimiter);
  return {
    // The `node` on PATH may be a version manager's shim, which goes through cmd.exe again.
    command: existsSync(shim.node) ? shim.node : process.execPath,
    args: [shim.script],
    ...(shim.nodePath && { variables: { NODE_PATH: nodePath } }),
  };
}

/** Volta has npm install each package in a folder of its own, and notes which package a command is from. */
async function findVoltaShim(path: string): Promise<string | undefined> {
  const { dir, name } = parse(path);
  const tools = join(dir, "..", "tools");
  const note = await readFile(join(tools, "user", "bins", `${name}.json`), "utf8").catch(() => "");
  const packageName = asString(asObject(parseJson(note)).package);
  return packageName ? join(tools, "image", "packages", packageName, `${name}.cmd`) : undefined;
}

async function readStart(path: string): Promise<string> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(32));
    return buffer.toString("latin1", 0, bytesRead);
  } finally {
    await file.close();
  }
}
