import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { deserialize, serialize } from "node:v8";
import { Script } from "node:vm";
import { dragomanPaths } from "@dragoman/proxy/home";

// Compiling the bundle is a third of a start. Node 20 has no compile cache, and the packages that add one leave out
// the functions that V8 compiles as they first run, which is most of the cost.

/** By a chunk's path, which holds a hash of its text. V8 itself refuses what another version or other flags made. */
type CompiledChunks = Map<string, Buffer>;

let cache: { file: string; chunks: CompiledChunks } | undefined;
const uncached = new Map<string, Script>();

/** From now on, loads the bundle's chunks with the compiled code that an earlier run of this command saved. */
export function useCodeCache(command: string): void {
  const file = join(dragomanPaths(process.env).cache, `${command}.compiled`);
  const chunks = readChunks(file);
  cache = { file, chunks };
  const bundle = dirname(fileURLToPath(import.meta.url));
  const { extensions } = createRequire(import.meta.url);
  const loadPlainly = extensions[".js"];
  extensions[".js"] = (module, path) => {
    if (dirname(path) !== bundle) return loadPlainly(module, path);
    const source = `(function(exports,require,module,__filename,__dirname){${readFileSync(path, "utf8")}\n})`;
    const cachedData = chunks.get(path);
    const script = new Script(source, { filename: path, cachedData });
    if (!cachedData || script.cachedDataRejected) uncached.set(path, script);
    script.runInThisContext()(module.exports, createRequire(path), module, path, bundle);
  };
}

/** Adds the chunks that had to be compiled. It reads their code at once, so V8's flags may change as soon as it returns. */
export async function saveCodeCache(): Promise<void> {
  if (!cache || uncached.size === 0) return;
  const chunks: CompiledChunks = new Map([...cache.chunks].filter(([path]) => existsSync(path)));
  for (const [path, script] of uncached) chunks.set(path, script.createCachedData());
  uncached.clear();
  try {
    const { default: writeFileAtomic } = await import("write-file-atomic");
    mkdirSync(dirname(cache.file), { recursive: true, mode: 0o700 });
    // In one step, because a short run of Codex ends just now.
    writeFileAtomic.sync(cache.file, serialize(chunks), { mode: 0o600 });
  } catch {
    // Without the cache, the next start is only slower.
  }
}

function readChunks(file: string): CompiledChunks {
  try {
    return new Map(deserialize(readFileSync(file)));
  } catch {
    return new Map();
  }
}
