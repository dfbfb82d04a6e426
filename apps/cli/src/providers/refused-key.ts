import type { Provider } from "@dragoman/proxy";
import { SetupError } from "@dragoman/proxy/setup";
import { askForKey } from "../terminal/ask";
import { hasTerminal, printable } from "../terminal/output";

/** A host would not take a key. The note is its preset's, which tells of regions and plans. */
export class RefusedKey extends SetupError {
  constructor(
    readonly refusal: string,
    readonly note: string | undefined,
  ) {
    super([`${refusal} Nothing was saved; try again with a valid one.`, note].filter(Boolean).join("\n"));
  }
}

/** What to do about a host that denies access. Some answer so to a call with no key. */
export function accessAdvice({ key, keyCommand }: Provider): string {
  const advice = "Check what your account and region may use";
  return key || keyCommand ? `${advice}.` : `${advice}, and whether it needs a key.`;
}

/** Tries a key. In a terminal, it asks for another for as long as each is refused. */
export async function untilAccepted<Result>(
  first: string | undefined,
  attempt: (key: string | undefined) => Promise<Result>,
): Promise<{ key: string | undefined; result: Result }> {
  let key = first;
  for (;;) {
    try {
      return { key, result: await attempt(key) };
    } catch (error) {
      if (!(error instanceof RefusedKey) || !hasTerminal()) throw error;
      console.error(printable([error.refusal, error.note].filter(Boolean).join("\n")));
      key = await askForKey("Another key (Enter to give up)");
      if (!key) throw new SetupError("Nothing was saved.");
    }
  }
}
