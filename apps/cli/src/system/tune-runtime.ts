import { executionAsyncResource } from "node:async_hooks";
import { setFlagsFromString } from "node:v8";

const keptAlive: object[] = [];

/**
 * Fits V8 to a process that mostly waits. `docs/performance.md` has what each flag is worth. Load what you can first:
 * once a flag has changed, V8 refuses the code that Node has compiled ahead for its own modules.
 */
export function tuneForServing(): void {
  // Nearly all garbage here dies within one chunk, so a young generation that grows only takes up room.
  setFlagsFromString("--semi-space-growth-factor=1");
  // So small a collection is over before helper threads have woken up.
  setFlagsFromString("--no-parallel-scavenge");
  // Inlining whole stages compiles each of them many times, which costs more than the calls do.
  setFlagsFromString("--max-inlined-bytecode-size=60");
  // Node 20 optimises much that runs only a few times in a request. Later versions lack this flag, and would say so.
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--ticks-before-optimization=6");
  // Optimising undici's HTTP parser takes more memory than the rest of the proxy, and it is not the hot spot.
  setFlagsFromString("--liftoff-only");
  // If a full collection finds no tick alive, V8 forgets their shape, and `nextTick` is four times slower for good.
  process.nextTick(() => keptAlive.push(executionAsyncResource()));
}
