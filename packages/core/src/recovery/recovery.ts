import type { Failed, Prompt } from "../model/ask";
import type { Failure } from "../model/failure";
import type { TakeNote } from "../model/notes";
import type { HostMemory } from "./host-memory";

/** What the middleware of one turn shares. */
export interface Recovery {
  memory: HostMemory;
  now(): number;
  sleep(milliseconds: number): Promise<void>;
  note: TakeNote;
  isCancelled(): boolean;
  /** How many more requests the turn may make. None once it is cancelled. */
  attemptsLeft(): number;
  /** Says whether the failure refused a key that the next attempt will have a new one for. */
  renewKey?: ((failure: Failure) => boolean) | undefined;
  /** Gives a data URL of the image, scaled down so that its longer side has this many pixels. */
  shrinkImage?: ((url: string, side: number) => Promise<string>) | undefined;
}

/** The JSON body that would be sent for a prompt, abridged. It tells whether a change to the prompt changes anything. */
export type Preview = (prompt: Prompt) => string;

export function canAskAgain({ hasAnswered }: Failed, recovery: Recovery): boolean {
  return !hasAnswered && recovery.attemptsLeft() > 0;
}
