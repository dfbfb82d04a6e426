import { setFlagsFromString } from "node:v8";

/** Trades a little CPU for much memory. `docs/performance.md` has what each flag is worth. */
export function tuneForServing(): void {
  // Nearly all garbage here dies within one chunk, so a young generation that grows only takes up room.
  setFlagsFromString("--semi-space-growth-factor=1");
  // Optimising undici's HTTP parser takes more memory than the rest of the proxy, and it is not the hot spot.
  setFlagsFromString("--liftoff-only");
}
